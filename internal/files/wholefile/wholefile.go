// Package wholefile writes a file so that its name never shows part of it. The
// content goes to a partial file in the same folder, which is renamed once it is
// complete and on the disk.
package wholefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const partialPrefix = ".partial-copy-"

// Write makes or replaces the file at path, as a shell's > would: it follows a
// symbolic link, keeps an old file's mode, and writes straight to a pipe or a
// device. After an error, an old file is as it was.
func Write(path string, write func(io.Writer) error) error {
	info, err := os.Stat(path)
	if err != nil || info.Mode().IsRegular() {
		return Fill(path, 0o666, func(file *os.File) error { return write(file) })
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return cannotWrite(path, err)
	}
	return errors.Join(write(file), file.Close())
}

// Fill is [Write] for a regular file, which has the given mode if it is new.
func Fill(path string, mode fs.FileMode, fill func(*os.File) error) error {
	target, err := Resolve(path)
	if err != nil {
		return cannotWrite(folderOf(path), err)
	}
	old, statErr := os.Stat(target)
	if statErr == nil {
		mode = old.Mode().Perm()
	}
	folder := filepath.Dir(target)
	removeAbandoned(folder)
	file, err := os.OpenFile(filepath.Join(folder, partialPrefix+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return cannotWrite(folderOf(path), err)
	}
	defer os.Remove(file.Name())
	markInUse(file)
	if statErr == nil {
		_ = file.Chmod(mode) // undoes the umask, where the file system has modes
	}
	if err = fill(file); err == nil {
		err = file.Sync()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), target); err != nil {
		return cannotWrite(path, err)
	}
	if names, err := os.Open(folder); err == nil {
		_ = names.Sync() // not every system can sync a folder
		names.Close()
	}
	return nil
}

func folderOf(path string) string { return "to the folder " + filepath.Dir(path) }

func cannotWrite(what string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // without the name of the partial file
	}
	return fmt.Errorf("cannot write %s: %w", what, err)
}

// removeAbandoned removes the partial files of writers that were killed.
func removeAbandoned(folder string) {
	entries, _ := os.ReadDir(folder) // a folder may be writable and not readable
	for _, entry := range entries {
		// SQLite keeps a journal beside a copy that it is writing.
		if !strings.HasPrefix(entry.Name(), partialPrefix) || strings.HasSuffix(entry.Name(), "-journal") {
			continue
		}
		info, err := entry.Info()
		if err != nil || info.Size() == 0 && time.Since(info.ModTime()) < time.Minute {
			continue // its writer may be about to mark it
		}
		if path := filepath.Join(folder, entry.Name()); !inUse(path) && os.Remove(path) == nil {
			os.Remove(path + "-journal")
		}
	}
}

// Resolve returns the absolute path, with no symbolic link in it, of the file
// that the system would open or create for path. Unlike [filepath.Abs], it does
// not take link/.. for the folder that holds the link.
func Resolve(path string) (string, error) {
	const maxLinks = 40
	path, err := absolute(path)
	if err != nil {
		return "", err
	}
	for range maxLinks {
		folder, name := filepath.Split(path)
		if folder, err = filepath.EvalSymlinks(folder); err != nil {
			return "", err
		}
		next, err := os.Readlink(filepath.Join(folder, name))
		if err != nil {
			return filepath.Join(folder, name), nil //nolint:nilerr // it is no link
		}
		if path = next; !filepath.IsAbs(next) {
			path = folder + string(filepath.Separator) + next
		}
	}
	return "", errors.New("too many symbolic links")
}
