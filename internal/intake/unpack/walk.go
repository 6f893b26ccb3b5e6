package unpack

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Walk yields the files at some paths on disk, as [Files] does, and those in
// folders in the order of their names. It reads one file at a time, and the
// limits apply to each by itself.
func Walk(paths ...string) iter.Seq[File] {
	return func(yield func(File) bool) {
		var entries []entry
		for i, name := range shortNames(paths) {
			if info, err := os.Stat(paths[i]); err != nil || !info.IsDir() {
				entries = append(entries, onDisk(paths[i], name))
			} else if inside := listFolder(paths[i], name); len(inside) > 0 {
				entries = append(entries, inside...)
			} else {
				entries = append(entries, skipped(cmp.Or(name, "."), "the folder holds no files"))
			}
		}
		unpack(entries, yield)
	}
}

// shortNames names paths as they were typed if all lie in the working folder,
// and otherwise from the deepest folder that holds them all.
func shortNames(paths []string) []string {
	names := slices.Clone(paths)
	if slices.ContainsFunc(paths, func(p string) bool { return !filepath.IsLocal(p) }) {
		for i, p := range paths {
			if absolute, err := filepath.Abs(p); err == nil {
				names[i] = absolute
			}
		}
		base := filepath.Dir(names[0])
		for _, name := range names {
			for !holds(base, name) && base != filepath.Dir(base) {
				base = filepath.Dir(base)
			}
		}
		for i, name := range names {
			if holds(base, name) {
				names[i] = name[len(base):]
			}
		}
	}
	for i, name := range names {
		names[i] = cleanName(name)
	}
	return names
}

func holds(folder, file string) bool {
	relative, err := filepath.Rel(folder, file)
	return err == nil && filepath.IsLocal(relative)
}

// listFolder follows links to files but not to folders, which can form a cycle.
func listFolder(folder, name string) []entry {
	children, err := os.ReadDir(folder)
	if err != nil {
		return []entry{{name: name, load: loaded(nil, withoutPath(err))}}
	}
	var entries []entry
	for _, child := range children {
		file, childName := filepath.Join(folder, child.Name()), path.Join(name, cleanName(child.Name()))
		if child.IsDir() && !isSystemFile(child.Name()) {
			entries = append(entries, listFolder(file, childName)...)
		} else if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
			entries = append(entries, skipped(childName, notAFile))
		} else {
			entries = append(entries, onDisk(file, childName))
		}
	}
	return entries
}

func onDisk(file, name string) entry {
	return entry{name: name, load: func() ([]byte, error) {
		f, err := os.Open(file)
		if err != nil {
			return nil, withoutPath(err)
		}
		defer f.Close()
		data, err := ReadAll(f)
		return data, withoutPath(err)
	}}
}

// withoutPath drops the part of an error that the file's name already says.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// ReadAll reads r to its end, or gives [ErrTooLarge]. A file on disk is refused
// unread, or read into a buffer of just its size.
func ReadAll(r io.Reader) ([]byte, error) {
	var data bytes.Buffer
	if f, ok := r.(*os.File); ok {
		size := int64(1 << 20) // for a pipe: this spares most inputs any copying
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			size = info.Size()
		}
		if size > puzzle.MaxBytes {
			return nil, ErrTooLarge
		}
		data.Grow(int(size) + bytes.MinRead)
	}
	_, err := data.ReadFrom(io.LimitReader(r, puzzle.MaxBytes+1))
	if data.Len() > puzzle.MaxBytes {
		return nil, ErrTooLarge
	}
	return data.Bytes(), err
}
