package contest

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/contestarchive/contest-archive/internal/assignment/clics"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/files/zipfile"
	"github.com/contestarchive/contest-archive/internal/problem/load"
)

// maxZipFiles leaves room for a package that has every submission's source.
const maxZipFiles = 60_000

// An Upload is the open files of one contest. The zero Upload is empty, and ready to add to.
type Upload struct {
	Files    []clics.File
	Problems []*load.Source

	closers []io.Closer
}

// Close releases what the upload opened.
func (u *Upload) Close() (err error) {
	for _, c := range slices.Backward(u.closers) {
		err = errors.Join(err, c.Close())
	}
	return err
}

// AddPath adds an event feed, or a folder or zip with a contest package or problems.
func (u *Upload) AddPath(name string) error {
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return errs.Errorf(errs.Invalid, "there is no file or folder at %s", name)
	} else if err != nil {
		return err
	}
	u.closers = append(u.closers, file)
	switch info, err := file.Stat(); {
	case err != nil:
		return err
	case info.IsDir():
		return u.addFolder(name, os.DirFS(name), func() (*load.Source, error) { return load.Open(name) })
	case !info.Mode().IsRegular(): // a pipe can be read only once, from its start
		u.Files = append(u.Files, clics.File{Name: filepath.Base(name), Open: func() (io.ReadCloser, error) { return io.NopCloser(file), nil }})
		return nil
	}
	return u.AddFile(filepath.Base(name), file)
}

// AddFile is AddPath for a file that is open already, and stays so until the upload is closed.
func (u *Upload) AddFile(name string, file *os.File) error {
	start := make([]byte, 2)
	if _, _ = file.ReadAt(start, 0); !bytes.Equal(start, []byte("PK")) { // reading it again reports any error
		u.Files = append(u.Files, clics.File{Name: name, Open: func() (io.ReadCloser, error) {
			return io.NopCloser(io.NewSectionReader(file, 0, math.MaxInt64)), nil
		}})
		return nil
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	zip, err := zipfile.Open(file, info.Size(), maxZipFiles)
	if errors.Is(err, zipfile.ErrTooManyFiles) {
		return errs.Errorf(errs.TooLarge, "%s has too many files for one zip: leave out its submissions and teams folders", name)
	} else if err != nil {
		return errs.Errorf(errs.Invalid, "%s is not a whole zip file", name)
	}
	return u.addFolder(name, zip, func() (*load.Source, error) { return load.OpenZip(file, name) })
}

func (u *Upload) addFolder(name string, fsys fs.FS, openProblems func() (*load.Source, error)) error {
	files, err := clics.Find(fsys)
	if err != nil {
		return errs.Errorf(errs.Invalid, "%s cannot be read: %w", name, err)
	}
	u.Files = append(u.Files, files...)
	source, err := openProblems()
	switch none := errors.Is(err, load.ErrNoProblem); {
	case none && len(files) > 0:
		return nil
	case none:
		return errs.Errorf(errs.Invalid, "%s holds no contest and no problem: it has no event-feed.ndjson, contest.json, contest.yaml or problem.yaml", name)
	case err != nil:
		return err
	}
	for i, folder := range source.Folders {
		if folder.Slug == "package" { // the format's default name for problems/ID/package.zip
			source.Folders[i].Slug = path.Base(path.Dir(folder.Path))
		}
	}
	u.Problems, u.closers = append(u.Problems, source), append(u.closers, source)
	return nil
}
