package judge

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/problem"
)

// unusedFor is how long a file stays in a [Cache] without being read.
const unusedFor = 30 * 24 * time.Hour

var (
	isHash = regexp.MustCompile(`^[0-9a-f]{64}$`).MatchString
	// isDraft matches a file that is being fetched, or that a crash has left.
	isDraft = regexp.MustCompile(`^[0-9a-f]{64}\.\d+$`).MatchString
)

// Fetch gets the contents that have a hash.
type Fetch = func(ctx context.Context, hash string) (io.ReadCloser, error)

// A Cache is the [problem.Opener] of a worker. It keeps each file in a folder under
// its hash, and fetches those that it lacks. Processes may share the folder.
type Cache struct {
	dir   string
	size  int64
	fetch Fetch
}

// NewCache returns a cache that keeps up to size bytes, and makes its folder if need be.
func NewCache(dir string, size int64, fetch Fetch) (*Cache, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("there is no folder to keep tests in: %w", err)
	}
	c := &Cache{dir, size, fetch}
	return c, c.trim()
}

// trim removes the files that have long been unused, and then the least recently used until the rest fit.
func (c *Cache) trim() error {
	entries, err := os.ReadDir(c.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && (isHash(info.Name()) || isDraft(info.Name()) && time.Since(info.ModTime()) > time.Hour) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, file := range files {
		if total += file.Size(); total > c.size || isDraft(file.Name()) || time.Since(file.ModTime()) > unusedFor {
			_ = os.Remove(filepath.Join(c.dir, file.Name())) // or else at the next trim
		}
	}
	return err
}

// Open implements [problem.Opener]. It checks a file against its hash each time, so
// that damage in the cache cannot become someone's wrong answer.
func (c *Cache) Open(ctx context.Context, file problem.File) (io.ReadCloser, error) {
	if !isHash(file.Hash) {
		return nil, fmt.Errorf("%q is not a hash", file.Hash)
	}
	path := filepath.Join(c.dir, file.Hash)
	if f, err := os.Open(path); err == nil {
		if copyChecked(io.Discard, f, file.Hash) == nil {
			_ = os.Chtimes(path, time.Time{}, time.Now()) // at worst it is fetched again
			return rewound(f)
		}
		f.Close()
	}
	f, err := c.download(ctx, file.Hash, path)
	if err != nil {
		return nil, fmt.Errorf("fetching the file %s: %w", file.Path, err)
	}
	return rewound(f)
}

func rewound(f *os.File) (io.ReadCloser, error) {
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// download returns the file still open, so that it can be read even if a trim removes it.
func (c *Cache) download(ctx context.Context, hash, path string) (*os.File, error) {
	contents, err := c.fetch(ctx, hash)
	if err != nil {
		return nil, err
	}
	defer contents.Close()
	if err := os.MkdirAll(c.dir, 0o700); err != nil { // someone may have deleted the cache
		return nil, err
	}
	draft, err := os.CreateTemp(c.dir, hash+".")
	if err != nil {
		return nil, err
	}
	defer os.Remove(draft.Name())
	if err = copyChecked(draft, contents, hash); err == nil {
		err = errors.Join(os.Rename(draft.Name(), path), c.trim())
	}
	if err != nil {
		return nil, errors.Join(err, draft.Close())
	}
	return draft, nil
}

func copyChecked(w io.Writer, r io.Reader, hash string) error {
	sum := sha256.New()
	if _, err := io.Copy(io.MultiWriter(w, sum), r); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != hash {
		return errors.New("its contents do not match its hash")
	}
	return nil
}
