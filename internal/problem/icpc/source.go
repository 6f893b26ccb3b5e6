package icpc

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

// Source is an open folder or zip that holds packages.
type Source struct {
	// Name is the folder's, or the zip's without its ending.
	Name string
	// Folders are the packages found, in the order of their paths.
	Folders []Folder
	// Contest is the contest's name, for packages that state no source. It is
	// empty if there is only one package.
	Contest string

	closers []func() error
}

// Folder is where one package is.
type Folder struct {
	// Path starts with the name of the source, and is for messages.
	Path string
	Slug string

	fsys fs.FS
	// base is the absolute path that symbolic links are taken against.
	base string
}

// Open finds the packages in a folder or a zip, at any depth. If it holds
// none but holds zips, it finds the packages in those.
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
		err = s.find(fsys, s.Name, base, true)
	}
	if err == nil && len(s.Folders) == 0 {
		err = errs.Errorf(errs.Invalid, "%s holds no problem package: no folder in it has problem.yaml or data/secret", name)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	if len(s.Folders) > 1 {
		s.Contest = s.contestName(fsys)
	}
	return s, nil
}

// Load reads the one package in a folder or zip. The Opener works until the
// Closer is closed.
func Load(ctx context.Context, name string, options Options) (*problem.Problem, problem.Opener, io.Closer, error) {
	s, err := Open(name)
	if err != nil {
		return nil, nil, nil, err
	}
	if n := len(s.Folders); n > 1 {
		err = errs.Errorf(errs.Invalid, "%s holds %d packages; name one of them, such as %s", name, n, s.Folders[0].Path)
		return nil, nil, nil, errors.Join(err, s.Close())
	}
	p, files, err := s.Read(ctx, s.Folders[0], options)
	if err != nil {
		return nil, nil, nil, errors.Join(err, s.Close())
	}
	return p, files, s, nil
}

// Close releases the source. The Openers of its packages stop working.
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
	if err != nil {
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

// find adds the packages in fsys to s.Folders. It does not look for one
// package inside another.
func (s *Source) find(fsys fs.FS, name, base string, openZips bool) error {
	var zips []string
	err := fs.WalkDir(fsys, ".", func(at string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !d.IsDir():
			if d.Type().IsRegular() && !ignored(d.Name()) && withoutZipEnding(at) != at {
				zips = append(zips, at)
			}
			return nil
		case at != "." && ignored(d.Name()):
			return fs.SkipDir
		case !isPackage(fsys, at):
			return nil
		}
		sub, err := fs.Sub(fsys, at)
		if err != nil {
			return err
		}
		shown := path.Join(name, at)
		s.Folders = append(s.Folders, Folder{Path: shown, Slug: Slug(path.Base(shown)), fsys: sub, base: path.Join(base, at)})
		return fs.SkipDir
	})
	if err != nil || !openZips || len(s.Folders) > 0 {
		return err
	}
	for _, at := range zips {
		inner, err := s.mountInnerZip(fsys, at)
		if err != nil {
			return err
		}
		shown := path.Join(name, withoutZipEnding(at))
		if err := s.find(inner, shown, "/"+shown, false); err != nil {
			return err
		}
	}
	return nil
}

func isPackage(fsys fs.FS, dir string) bool {
	for _, mark := range []string{"problem.yaml", "domjudge-problem.ini", "data/secret"} {
		if _, err := fs.Lstat(fsys, path.Join(dir, mark)); err == nil {
			return true
		}
	}
	return false
}

// contestName takes the name from a contest.yaml above the first package, or
// else gives the source's own.
func (s *Source) contestName(fsys fs.FS) string {
	_, first, _ := strings.Cut(s.Folders[0].Path, "/")
	for dir := first; dir != "."; {
		dir = path.Dir(dir)
		text, err := readText(fsys, path.Join(dir, "contest.yaml"))
		if err != nil {
			continue
		}
		if config, err := parseYAML(text); err == nil && config.get("name").text() != "" {
			return config.get("name").text()
		}
	}
	return s.Name
}

// ignored reports whether a name is one that tools leave behind, and that is
// passed over without a note.
func ignored(name string) bool {
	return strings.HasPrefix(name, ".") && name != ".timelimit" ||
		name == "__MACOSX" || name == "__pycache__" || name == "Thumbs.db"
}

// Slug turns a folder's name into a problem's slug.
func Slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(norm.NFC.String(name)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	return strings.Join(words, "-")
}
