package program

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/contestarchive/contest-archive/internal/text/wording"
)

// A File is part of a source, or is given to a run.
type File struct {
	Name string // relative, with forward slashes; one that ends in a slash is an empty folder
	Data []byte
	From io.Reader // in a Request, it may stand in for Data
}

func (f File) reader() io.Reader {
	if f.From != nil {
		return f.From
	}
	return bytes.NewReader(f.Data)
}

func (f File) isFolder() bool { return strings.HasSuffix(f.Name, "/") }

func checkNames(files []File) error {
	for _, f := range files {
		if !filepath.IsLocal(f.Name) || strings.ContainsRune(f.Name, 0) {
			return fmt.Errorf("%q cannot be the name of a program's file", f.Name)
		}
	}
	return nil
}

// writeFiles makes every file executable, because zip files and databases lose
// the mode of a package's scripts.
func writeFiles(dir string, files []File) error {
	// A child forked while a file is open for writing would keep it open for a
	// moment, and running the file would fail with "text file busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	for _, f := range files {
		path := filepath.Join(dir, f.Name)
		if f.isFolder() {
			if err := os.MkdirAll(path, 0o700); err != nil {
				return err
			}
		} else if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), writeFile(path, f.reader())); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(path string, content io.Reader) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o700)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	return errors.Join(err, f.Close())
}

// readRegular reads the start of a file that a program wrote. Anything but a
// regular file counts as missing: a pipe would block us.
func readRegular(scratch *os.Root, name string, limit int64) ([]byte, bool) {
	if info, err := scratch.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	f, err := scratch.Open(name)
	if err != nil {
		return nil, false
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, limit))
	return data, err == nil
}

// The most that a source or a finished build may hold.
const (
	maxFiles = 900 // bubblewrap gets each as an open file, of the usual 1,024
	maxBytes = 128 << 20
)

var errTooLarge = fmt.Errorf("more than %d files or %s", maxFiles, wording.Size(maxBytes))

// readFolder reads the regular files under root, except those in hidden folders.
func readFolder(root *os.Root) ([]File, error) {
	var files []File
	left := int64(maxBytes)
	err := fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && entry.Name()[0] == '.':
			return fs.SkipDir
		}
		if data, ok := readRegular(root, name, left+1); ok {
			files = append(files, File{Name: name, Data: data})
			if left -= int64(len(data)); left < 0 || len(files) > maxFiles {
				return errTooLarge
			}
		}
		return nil
	})
	return files, err
}
