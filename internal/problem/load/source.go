// Package load finds the problems in a folder or a zip, and reads each with the
// reader of its format. It runs none of their code.
//
// [Open] finds those of a whole contest and [Source.Read] reads one; [Load]
// does both for a path that holds one problem.
package load

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem/icpc"
	"github.com/contestarchive/contest-archive/internal/problem/polygon"
)

// ErrNoProblem is in the error for a folder or zip in which no problem is found.
var ErrNoProblem = errors.New("no problem")

// Source is an open folder or zip that holds problems.
type Source struct {
	// Name is the folder's, or the zip's without its ending.
	Name string
	// Folders are the problems found, in the order of their paths.
	Folders []Folder
	// Contest is the contest's name, for problems that state no source. It is
	// empty if there is only one problem.
	Contest string

	closers []func() error
}

// Folder is where one problem is.
type Folder struct {
	// Path starts with the name of the source, and is for messages.
	Path string
	Slug string

	fsys fs.FS
	// base is the absolute path that symbolic links are taken against.
	base string
	read reader
}

// Open finds the problems in a folder or a zip, at any depth. If it holds
// none but holds zips, it finds the problems in those.
func Open(name string) (*Source, error) {
	abs, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	return open(filepath.Base(abs), func(s *Source) (fs.FS, string, error) { return s.mount(name, filepath.Base(abs)) })
}

// OpenZip is Open for a zip that is open already, such as an upload. The file
// must stay open until the source is closed.
func OpenZip(file *os.File, name string) (*Source, error) {
	return open(name, func(s *Source) (fs.FS, string, error) {
		fsys, err := mountZip(file, name)
		return fsys, "/" + s.Name, err
	})
}

func open(name string, mount func(*Source) (fsys fs.FS, base string, err error)) (*Source, error) {
	s := &Source{Name: withoutZipEnding(name)}
	fsys, base, err := mount(s)
	if err == nil {
		err = s.find(mounted{fsys, s.Name, base})
	}
	if err == nil && len(s.Folders) == 0 {
		err = errs.Errorf(errs.Invalid, "%s holds %w: it has no problem.yaml, no problem.xml and no tests; %s", name, ErrNoProblem, nameTests)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	if len(s.Folders) > 1 {
		s.Contest = s.contestName(fsys)
	}
	return s, nil
}

// Close releases the source. The Openers of its problems stop working.
func (s *Source) Close() error {
	var err error
	for _, closer := range slices.Backward(s.closers) {
		err = errors.Join(err, closer())
	}
	s.closers = nil
	return err
}

// mount opens a folder or zip as a file system, and gives its absolute path.
func (s *Source) mount(file, name string) (fs.FS, string, error) {
	info, err := os.Stat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "", errs.Errorf(errs.Invalid, "there is no folder or zip at %s", file)
	} else if err != nil {
		return nil, "", err
	}
	if !info.IsDir() {
		zip, err := os.Open(file)
		if err != nil {
			return nil, "", err
		}
		s.closers = append(s.closers, zip.Close)
		fsys, err := mountZip(zip, name)
		return fsys, "/" + s.Name, err
	}
	root, err := os.OpenRoot(file)
	if err != nil {
		return nil, "", err
	}
	s.closers = append(s.closers, root.Close)
	abs, err := filepath.Abs(file)
	if err == nil {
		abs, err = filepath.EvalSymlinks(abs)
	}
	return root.FS(), filepath.ToSlash(abs), err
}

// contestName takes the name from a file above the first problem, or
// else gives the source's own.
func (s *Source) contestName(fsys fs.FS) string {
	_, first, _ := strings.Cut(s.Folders[0].Path, "/")
	for dir := first; dir != "."; {
		dir = path.Dir(dir)
		if name := cmp.Or(icpc.ContestName(fsys, dir), polygon.ContestName(fsys, dir)); name != "" {
			return name
		}
	}
	return s.Name
}
