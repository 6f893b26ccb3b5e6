package packaged

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/problem"
)

const (
	// maxCacheAge is how long the cache keeps the files of a problem that is not opened.
	maxCacheAge = 7 * 24 * time.Hour
	// Past maxCacheBytes they go sooner, but not within inUseFor, since a program may be judged on them.
	maxCacheBytes = 2 << 30
	inUseFor      = time.Hour
)

// A cache is a folder for what is worked out from one version of one problem.
type cache struct{ dir string } // empty if the system has no cache

// openCache marks the problem's folder as in use. The folder is made by the first write.
func openCache(root string, pkg *problem.Problem) cache {
	if root == "" {
		return cache{}
	}
	c := cache{filepath.Join(root, "problems", pkg.Digest())}
	_ = os.Chtimes(c.dir, time.Time{}, time.Now()) // at worst its files are made again
	return c
}

// path is empty, and so names no file, if there is no cache.
func (c cache) path(name string) string {
	if c.dir == "" {
		return ""
	}
	return filepath.Join(c.dir, name)
}

// write gives a file its name only when it is whole and on disk.
func (c cache) write(name string, fill func(io.Writer) error) error {
	if c.dir == "" {
		return errors.New("there is no folder to keep a problem's files in; set ARCHIVE_CACHE to one")
	}
	if _, err := os.Stat(c.dir); err != nil {
		c.trim()
	}
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(c.dir, "draft-")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	if err := cmp.Or(fill(f), f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), c.path(name))
}

// digestName matches our folders, and nothing else that a person may keep beside them.
var digestName = regexp.MustCompile(`^[0-9a-f]{64}$`)

// trim removes the folders of problems that have not been opened for long, or that do not fit.
func (c cache) trim() {
	parent := filepath.Dir(c.dir)
	folders := slices.DeleteFunc(entriesOf(parent), func(info fs.FileInfo) bool { return !digestName.MatchString(info.Name()) })
	slices.SortFunc(folders, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, folder := range folders {
		dir, age := filepath.Join(parent, folder.Name()), time.Since(folder.ModTime())
		var size int64
		for _, file := range entriesOf(dir) {
			size += file.Size()
		}
		// A folder with only a time limit takes no room, and that limit should not change.
		if total += size; age > maxCacheAge || total > maxCacheBytes && age > inUseFor && size > 1<<10 {
			_ = os.RemoveAll(dir) // the next trim tries again
		}
	}
}

// entriesOf returns what can be read of a folder's entries.
func entriesOf(dir string) (infos []fs.FileInfo) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	return infos
}

// madePrefix starts the Hash of a file in the cache, and the file's name follows it.
const madePrefix = "made:"

// file returns a file of the cache as one of the problem's. It calls fill if the file is not there.
func (c cache) file(name string, fill func(io.Writer) error) (problem.File, error) {
	info, err := os.Stat(c.path(name))
	if err != nil {
		if err := c.write(name, fill); err != nil {
			return problem.File{}, err
		}
		if info, err = os.Stat(c.path(name)); err != nil {
			return problem.File{}, err
		}
	}
	return problem.File{Path: name, Hash: madePrefix + name, Size: info.Size()}, nil
}

// withMade opens the files that were made, besides the package's own.
type withMade struct {
	problem.Opener
	cache cache
}

func (w withMade) Open(ctx context.Context, file problem.File) (io.ReadCloser, error) {
	if name, ok := strings.CutPrefix(file.Hash, madePrefix); ok {
		return os.Open(w.cache.path(name))
	}
	return w.Opener.Open(ctx, file)
}
