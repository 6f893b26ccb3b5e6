package program

import (
	"bufio"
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

func writeFiles(dir string, files []File) error {
	for _, f := range files {
		var err error
		if path := filepath.Join(dir, f.Name); f.isFolder() {
			err = os.MkdirAll(path, 0o700)
		} else {
			_, err = writeFile(path, f.reader())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writeFile makes the file executable, because zip files and databases lose the
// mode of a package's scripts.
func writeFile(path string, content io.Reader) (size int64, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return 0, err
	}
	buffered := bufio.NewReader(content)
	if start, err := buffered.Peek(4); err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	} else if isNative(start) || isScript(start) || filepath.Ext(path) == "" {
		// A child forked while the file is open for writing would keep it open for a
		// moment, and running it would fail with "text file busy".
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o700)
	if err != nil {
		return 0, err
	}
	size, err = io.Copy(f, buffered)
	return size, errors.Join(err, f.Close())
}

// filesNamed replaces the name of each folder by those of what it holds.
func filesNamed(scratch *os.Root, names []string) (files []string) {
	for _, name := range names {
		folder, ok := strings.CutSuffix(name, "/")
		if !ok {
			files = append(files, name)
		} else if info, err := scratch.Stat(folder); err == nil && info.IsDir() {
			entries, _ := fs.ReadDir(scratch.FS(), folder) // what cannot be read counts as missing
			for _, entry := range entries {
				files = append(files, name+entry.Name())
			}
		}
	}
	return files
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

const (
	maxFiles = 900       // in a source or a build: bubblewrap gets each as an open file, of the usual 1,024
	maxBytes = 128 << 20 // in a source
)

// A tooLargeError gives the bytes that a folder may hold.
type tooLargeError int64

func (e tooLargeError) Error() string {
	return fmt.Sprintf("more than %d files or %s", maxFiles, wording.Size(int64(e)))
}

// eachFile reads the regular files under root, except those in hidden folders, up
// to a total size.
func eachFile(root *os.Root, limit int64, read func(name string, content io.Reader) error) error {
	count, left := 0, limit
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && entry.Name()[0] == '.':
			return fs.SkipDir
		}
		info, err := root.Stat(name)
		if err != nil || !info.Mode().IsRegular() {
			return nil // a link that leads nowhere, or out of root
		}
		if count, left = count+1, left-info.Size(); left < 0 || count > maxFiles {
			return tooLargeError(limit)
		}
		f, err := root.Open(name)
		if err != nil {
			return err
		}
		defer f.Close()
		return read(name, f)
	})
}

func readFolder(root *os.Root) (files []File, err error) {
	err = eachFile(root, maxBytes, func(name string, content io.Reader) error {
		data, err := io.ReadAll(content)
		files = append(files, File{Name: name, Data: data})
		return err
	})
	return files, err
}
