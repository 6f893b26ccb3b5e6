package program

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// A cache keeps a folder for each build, named by its key. A folder appears and
// disappears by a rename and never changes, so processes share a cache without locks.
type cache struct {
	dir      string // empty if the user has no cache folder
	maxBytes int64
}

const (
	maxCacheAge = 30 * 24 * time.Hour
	// An entry's time says when it was last used, to within touchEvery. One used
	// within the grace period may be running, and is never trimmed.
	touchEvery  = 5 * time.Minute
	gracePeriod = 30 * time.Minute
)

func newCache(dir string) cache {
	dir = cmp.Or(dir, os.Getenv("ARCHIVE_CACHE"))
	if base, err := os.UserCacheDir(); dir == "" && err == nil {
		dir = filepath.Join(base, "contest-archive", "builds")
	}
	if absolute, err := filepath.Abs(dir); dir != "" && err == nil {
		dir = absolute
	}
	return cache{dir: dir, maxBytes: 1 << 30}
}

func (c cache) find(key string) (dir string, ok bool) {
	dir = filepath.Join(c.dir, key)
	info, err := os.Stat(dir)
	if c.dir == "" || err != nil {
		return "", false
	}
	if now := time.Now(); now.Sub(info.ModTime()) > touchEvery {
		_ = os.Chtimes(dir, now, now) // at worst it is trimmed early, and built again
	}
	return dir, true
}

// newDraft makes an empty folder in the cache.
func (c cache) newDraft(key string) (draft string, err error) {
	if err = os.MkdirAll(c.dir, 0o700); err == nil {
		draft, err = os.MkdirTemp(c.dir, key+".")
	}
	if err != nil {
		return "", fmt.Errorf("there is no folder to keep builds in; set ARCHIVE_CACHE to one (%w)", err)
	}
	return draft, nil
}

// checkWritable lets a server fail at its start, and not at the first build.
func (c cache) checkWritable() error {
	draft, err := c.newDraft("trial")
	if err != nil {
		return err
	}
	return os.Remove(draft)
}

func (c cache) add(key string, files []File) (string, error) {
	draft, err := c.newDraft(key)
	if err != nil {
		return "", err
	}
	c.trimIfDue()
	defer os.RemoveAll(draft)
	if err := writeFiles(draft, files); err != nil {
		return "", err
	}
	err = os.Rename(draft, filepath.Join(c.dir, key))
	if dir, ok := c.find(key); ok { // ours, or that of a process that was quicker
		return dir, nil
	}
	return "", errors.Join(errors.New("storing a build"), err)
}

// trimIfDue spares most builds the walk through the whole cache.
func (c cache) trimIfDue() {
	stamp := filepath.Join(c.dir, "trimmed")
	if info, err := os.Stat(stamp); err == nil && time.Since(info.ModTime()) < touchEvery {
		return
	}
	if os.WriteFile(stamp, []byte(time.Now().Format(time.RFC3339)), 0o600) == nil {
		c.trim()
	}
}

// entryName matches entries and drafts, and nothing else that the folder may hold.
var entryName = regexp.MustCompile(`^[0-9a-f]{64}(\.\w+)?$`)

// trim removes old entries, and the least recently used beyond maxBytes. What it
// fails to remove is left for the next time.
func (c cache) trim() {
	var entries []fs.FileInfo
	listed, _ := os.ReadDir(c.dir)
	for _, entry := range listed {
		if info, err := entry.Info(); err == nil && entryName.MatchString(entry.Name()) {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, entry := range entries {
		dir := filepath.Join(c.dir, entry.Name())
		total += folderSize(dir)
		age, isDraft := time.Since(entry.ModTime()), filepath.Ext(entry.Name()) != ""
		if age < gracePeriod || !isDraft && age < maxCacheAge && total <= c.maxBytes {
			continue
		}
		if !isDraft && os.Rename(dir, dir+".old") == nil {
			_ = os.RemoveAll(dir + ".old")
		} else if isDraft {
			_ = os.RemoveAll(dir)
		}
	}
}

func folderSize(dir string) (total int64) {
	files, _ := listFiles(dir)
	for _, path := range files {
		if info, err := os.Stat(path); err == nil {
			total += info.Size()
		}
	}
	return total
}

// listFiles returns the path of each file under dir, by its name within dir.
func listFiles(dir string) (map[string]string, error) {
	files := map[string]string{}
	return files, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = filepath.Join(dir, name)
		}
		return err
	})
}
