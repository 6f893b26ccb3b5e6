// Package tree gives a reader the files of one problem, within the limits on
// their size and number.
package tree

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

// The limits on one package, unpacked.
const (
	MaxSize  = 1 << 30
	MaxFiles = 20_000
)

const (
	// MaxLinkLength bounds the target of a link.
	MaxLinkLength = 1024
	// maxLinkHops ends the following of links that point at each other.
	maxLinkHops = 40
)

// Tree is the list of one package's files. Symbolic links are followed in
// this list and never by the system, so a folder and a zip are read alike and
// no link can lead out of the package.
type Tree struct {
	fsys    fs.FS
	entries map[string]*entry

	scanned map[string]Scanned  // by resolved path
	paths   map[string]location // by hash
	made    problem.MemoryFiles
	buffer  []byte
}

type entry struct {
	mode     fs.FileMode
	size     int64
	children []string
	// target is the path in the package that a link points to. It is empty
	// for a link that leads outside.
	target string
}

// New lists the files of fsys. Links are taken against base, its absolute path.
func New(ctx context.Context, fsys fs.FS, base string) (*Tree, error) {
	t := &Tree{
		fsys: fsys, entries: map[string]*entry{},
		scanned: map[string]Scanned{}, paths: map[string]location{}, made: problem.MemoryFiles{}, buffer: make([]byte, 64<<10),
	}
	var size int64
	var files int
	err := fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil {
			return Unreadable(name, err)
		}
		if name != "." && Ignored(d.Name()) {
			if d.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		info, err := d.Info()
		if err != nil {
			return Unreadable(name, err)
		}
		e := &entry{mode: info.Mode(), size: info.Size()}
		t.entries[name] = e
		if name != "." {
			parent := t.entries[path.Dir(name)]
			parent.children = append(parent.children, d.Name())
		}
		if !d.IsDir() {
			files++
		}
		switch {
		case files > MaxFiles || len(t.entries) > 2*MaxFiles:
			return errTooManyFiles()
		case e.mode&fs.ModeSymlink != 0:
			e.target = linkTarget(fsys, base, name)
		case e.mode.IsRegular():
			if e.size < 0 || e.size > MaxSize-size {
				return errs.Errorf(errs.TooLarge, "it unpacks to more than %s, the limit for a package", humanize.IBytes(MaxSize))
			}
			size += e.size
		}
		return ctx.Err()
	})
	return t, err
}

func errTooManyFiles() error {
	return errs.Errorf(errs.TooLarge, "it has more than %s files, the limit for a package", humanize.Comma(MaxFiles))
}

// Unreadable is the error for a file that cannot be read.
func Unreadable(name string, err error) error {
	return errs.Errorf(errs.Invalid, "%s cannot be read: %w", name, err)
}

func linkTarget(fsys fs.FS, base, name string) string {
	target, err := fs.ReadLink(fsys, name)
	if err != nil {
		return ""
	}
	if !path.IsAbs(target) && !filepath.IsAbs(target) {
		target = path.Join(base, path.Dir(name), filepath.ToSlash(target))
	}
	if inside, ok := strings.CutPrefix(path.Clean(filepath.ToSlash(target)), base+"/"); ok {
		return inside
	}
	return ""
}

// resolve follows the links in a path, and gives the file or folder at its
// end. The entry is nil if there is none in the package.
func (t *Tree) resolve(name string) (string, *entry) {
	at, rest := ".", name
	for hops := 0; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		at = path.Join(at, part)
		e := t.entries[at]
		if e == nil {
			return "", nil
		}
		if !e.mode.IsDir() && !e.mode.IsRegular() {
			if hops++; e.target == "" || hops > maxLinkHops {
				return "", nil
			}
			at, rest = ".", path.Join(e.target, rest)
		}
	}
	return at, t.entries[at]
}

// Has reports whether a name is listed, if only as a broken link.
func (t *Tree) Has(name string) bool { return t.entries[name] != nil }

// IsBroken reports whether a name is a link that leads outside or nowhere.
func (t *Tree) IsBroken(name string) bool { return t.Has(name) && !t.IsFile(name) && !t.IsDir(name) }

// IsFile reports whether a name leads to a file.
func (t *Tree) IsFile(name string) bool {
	_, e := t.resolve(name)
	return e != nil && e.mode.IsRegular()
}

// IsDir reports whether a name leads to a folder.
func (t *Tree) IsDir(name string) bool {
	_, e := t.resolve(name)
	return e != nil && e.mode.IsDir()
}

// List gives the names in a folder, sorted, or none if it is no folder.
func (t *Tree) List(dir string) []string {
	if _, e := t.resolve(dir); e != nil {
		return e.children
	}
	return nil
}

// Walk lists the files under a folder, and the links there that are not
// followed: those that lead outside, nowhere, or back to a folder above them.
func (t *Tree) Walk(dir string) (files, broken []string, err error) {
	open := make(map[string]bool)
	visited := 0
	var visit func(name string)
	visit = func(name string) {
		resolved, e := t.resolve(name)
		switch visited++; {
		case visited > 2*MaxFiles:
			err = errTooManyFiles()
		case e == nil || open[resolved]:
			broken = append(broken, name)
		case e.mode.IsRegular():
			files = append(files, name)
		default:
			open[resolved] = true
			for _, child := range e.children {
				visit(path.Join(name, child))
			}
			delete(open, resolved)
		}
	}
	if resolved, e := t.resolve(dir); e != nil {
		for above := path.Dir(resolved); above != "."; above = path.Dir(above) {
			open[above] = true
		}
		visit(dir)
	}
	return files, broken, err
}

// Ignored reports whether a name is one that tools leave behind, and that is
// passed over without a note. Polygon keeps its PDFs in a folder named .pdf.
func Ignored(name string) bool {
	return strings.HasPrefix(name, ".") && name != ".timelimit" && name != ".pdf" ||
		name == "__MACOSX" || name == "__pycache__" || name == "Thumbs.db"
}

// Exists reports whether a name is in a file system, if only as a broken link.
func Exists(fsys fs.FS, name string) bool {
	_, err := fs.Lstat(fsys, name)
	return err == nil
}
