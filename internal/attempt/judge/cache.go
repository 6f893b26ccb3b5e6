package judge

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/contestarchive/contest-archive/internal/problem"
)

// unusedFor is how long a file stays in a [Cache] without being read.
const unusedFor = 30 * 24 * time.Hour

var (
	isHash = regexp.MustCompile(`^[0-9a-f]{64}$`).MatchString
	// isEntry also matches the drafts that a crash has left.
	isEntry = regexp.MustCompile(`^[0-9a-f]{64}(\.\d+)?$`).MatchString
)

// Fetch gets the contents that have a hash.
type Fetch = func(ctx context.Context, hash string) (io.ReadCloser, error)

// A Cache is the [problem.Opener] of a worker. It keeps each file in a folder under
// its hash, and fetches those that it lacks. Processes may share the folder.
type Cache struct {
	dir   string
	fetch Fetch
}

// NewCache makes the folder if need be, and removes the files that have long been unused.
func NewCache(dir string, fetch Fetch) (*Cache, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("there is no folder to keep tests in: %w", err)
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && isEntry(entry.Name()) && time.Since(info.ModTime()) > unusedFor {
			_ = os.Remove(filepath.Join(dir, entry.Name())) // or else at the next start
		}
	}
	return &Cache{dir, fetch}, err
}

// Open implements [problem.Opener]. It checks a file against its hash each time, so
// that damage in the cache cannot become someone's wrong answer.
func (c *Cache) Open(ctx context.Context, file problem.File) (io.ReadCloser, error) {
	if !isHash(file.Hash) {
		return nil, fmt.Errorf("%q is not a hash", file.Hash)
	}
	path := filepath.Join(c.dir, file.Hash)
	if !isWhole(path, file.Hash) {
		if err := c.download(ctx, file.Hash, path); err != nil {
			return nil, fmt.Errorf("fetching the file %s: %w", file.Path, err)
		}
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // at worst it is fetched again
	return os.Open(path)
}

func isWhole(path, hash string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	return copyChecked(io.Discard, f, hash) == nil
}

func (c *Cache) download(ctx context.Context, hash, path string) error {
	contents, err := c.fetch(ctx, hash)
	if err != nil {
		return err
	}
	defer contents.Close()
	if err := os.MkdirAll(c.dir, 0o700); err != nil { // someone may have deleted the cache
		return err
	}
	draft, err := os.CreateTemp(c.dir, hash+".")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(copyChecked(draft, contents, hash), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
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
