package load

import (
	"cmp"
	"context"
	"io/fs"
	"path"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/icpc"
	"github.com/contestarchive/contest-archive/internal/problem/plain"
	"github.com/contestarchive/contest-archive/internal/problem/polygon"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// nameTests is advice for someone whose tests were not found.
const nameTests = "name them in pairs, such as 1.in and 1.out"

// A reader fills in a problem from the files of one format.
type reader func(context.Context, *tree.Tree, *problem.Problem) error

// readerOf gives the reader of a folder that says that it is a problem, or nil.
func readerOf(fsys fs.FS, dir string) reader {
	switch {
	case icpc.IsPackage(fsys, dir):
		return icpc.Read
	case polygon.IsPackage(fsys, dir):
		return polygon.Read
	case tree.Exists(fsys, path.Join(dir, "problem.yaml")):
		return plain.Read
	}
	return nil
}

// mounted is a folder or a zip, with the name to show and its absolute path.
type mounted struct {
	fsys       fs.FS
	name, base string
}

// find adds the problems to s.Folders. It takes the first of these that gives
// any: folders that say that they are problems, such folders in zips, a plain
// folder, and plain folders in zips.
func (s *Source) find(top mounted) error {
	zips, err := s.findMarked(top)
	if err != nil || len(s.Folders) > 0 {
		return err
	}
	var inner []mounted
	for _, at := range zips {
		name := path.Join(top.name, withoutZipEnding(at))
		fsys, mountErr := s.mountInnerZip(top.fsys, at)
		if mountErr == nil {
			inner = append(inner, mounted{fsys, name, "/" + name})
			_, mountErr = s.findMarked(inner[len(inner)-1])
		}
		err = cmp.Or(err, mountErr)
	}
	if len(s.Folders) > 0 {
		return err
	}
	// A broken zip does not matter beside the tests of a plain folder.
	if plainErr := s.findPlain(top); plainErr != nil || len(s.Folders) > 0 {
		return plainErr
	}
	for _, m := range inner {
		err = cmp.Or(err, s.findPlain(m))
	}
	return err
}

// findMarked adds the folders that say that they are problems, and gives the
// zips that it passes. It does not look for one problem inside another.
func (s *Source) findMarked(m mounted) (zips []string, err error) {
	err = fs.WalkDir(m.fsys, ".", func(at string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !d.IsDir():
			if d.Type().IsRegular() && !tree.Ignored(d.Name()) && withoutZipEnding(at) != at {
				zips = append(zips, at)
			}
			return nil
		case at != "." && tree.Ignored(d.Name()), isTeamsWork(m.fsys, at):
			return fs.SkipDir
		}
		if read := readerOf(m.fsys, at); read != nil {
			return cmp.Or(s.add(m, at, read), fs.SkipDir)
		}
		return nil
	})
	return zips, err
}

// isTeamsWork reports whether a folder is a contest package's submissions or teams,
// which hold thousands of zips and no problem.
func isTeamsWork(fsys fs.FS, dir string) bool {
	name := path.Base(dir)
	return (name == "submissions" || name == "teams") && (tree.Exists(fsys, dir+".json") || tree.Exists(fsys, path.Join(path.Dir(dir), "event-feed.ndjson")))
}

func (s *Source) findPlain(m mounted) (err error) {
	for _, dir := range plain.Find(m.fsys, path.Base(m.name)) {
		err = cmp.Or(err, s.add(m, dir, plain.Read))
	}
	return err
}

func (s *Source) add(m mounted, dir string, read reader) error {
	sub, err := fs.Sub(m.fsys, dir)
	shown := path.Join(m.name, dir)
	s.Folders = append(s.Folders, Folder{Path: shown, Slug: problem.Slug(polygon.WithoutRevision(path.Base(shown))), fsys: sub, base: path.Join(m.base, dir), read: read})
	return err
}
