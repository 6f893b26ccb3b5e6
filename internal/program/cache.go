package program

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"time"
)

// A cache keeps a folder for each build, named by its key. A folder appears and
// disappears by a rename and never changes, so processes share a cache without locks.
//
// The folder holds the build's files, and a manifest by which we notice when a
// crash, a full disk or a cleaner has damaged them.
type cache struct {
	dir      string // empty if the user has no cache folder
	maxBytes int64
}

const (
	filesFolder  = "files"
	manifestFile = "manifest.json"
)

// An entry is a build in the cache, or the draft of one.
type entry struct {
	dir   string
	files map[string]checksum // by their names
}

type checksum struct {
	Size int64
	CRC  uint32
}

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

// find returns nil if there is no such entry. It removes one that is damaged.
func (c cache) find(key string) *entry {
	e := &entry{dir: filepath.Join(c.dir, key)}
	if _, err := os.Stat(e.dir); c.dir == "" || err != nil {
		return nil
	}
	manifest, err := os.ReadFile(filepath.Join(e.dir, manifestFile))
	if err != nil || json.Unmarshal(manifest, &e.files) != nil || !e.use() || !e.matchesChecksums() {
		removeEntry(e.dir)
		return nil
	}
	return e
}

// path returns where one of the build's files is, or for "" their folder.
func (e *entry) path(name string) string { return filepath.Join(e.dir, filesFolder, name) }

// paths returns the path of each file, by its name.
func (e *entry) paths() map[string]string {
	paths := map[string]string{}
	for name := range e.files {
		paths[name] = e.path(name)
	}
	return paths
}

// use marks the entry as used now, and reports whether its files still have their sizes.
func (e *entry) use() bool {
	for name, sum := range e.files {
		if info, err := os.Stat(e.path(name)); err != nil || info.Size() != sum.Size {
			return false
		}
	}
	_ = os.Chtimes(e.dir, time.Time{}, time.Now()) // at worst it is trimmed early, and built again
	return true
}

func (e *entry) matchesChecksums() bool {
	for name, want := range e.files {
		f, err := os.Open(e.path(name))
		if err != nil {
			return false
		}
		hash := crc32.NewIEEE()
		_, err = io.Copy(hash, f)
		if f.Close(); err != nil || hash.Sum32() != want.CRC {
			return false
		}
	}
	return true
}

// newDraft makes an empty entry that no key finds. The caller removes its folder.
func (c cache) newDraft(key string) (*entry, error) {
	draft := &entry{files: map[string]checksum{}}
	err := os.MkdirAll(c.dir, 0o700)
	if err == nil {
		draft.dir, err = os.MkdirTemp(c.dir, key+".")
	}
	if err != nil {
		return nil, fmt.Errorf("there is no folder to keep builds in; set ARCHIVE_CACHE to one (%w)", err)
	}
	return draft, nil
}

// checkWritable lets a server fail at its start, and not at the first build.
func (c cache) checkWritable() error {
	draft, err := c.newDraft("trial")
	if err != nil {
		return err
	}
	return os.Remove(draft.dir)
}

// write adds a file to a draft.
func (e *entry) write(name string, content io.Reader) error {
	hash := crc32.NewIEEE()
	size, err := writeFile(e.path(name), io.TeeReader(content, hash))
	if err != nil {
		return fmt.Errorf("storing a build: %w", err)
	}
	e.files[name] = checksum{size, hash.Sum32()}
	return nil
}

// add makes a draft the entry for a key.
func (c cache) add(key string, draft *entry) (*entry, error) {
	manifest, err := json.Marshal(draft.files)
	if err == nil {
		err = os.WriteFile(filepath.Join(draft.dir, manifestFile), manifest, 0o600)
	}
	if err != nil {
		return nil, fmt.Errorf("storing a build: %w", err)
	}
	added := &entry{dir: filepath.Join(c.dir, key), files: draft.files}
	if err := os.Rename(draft.dir, added.dir); err != nil {
		if other := c.find(key); other != nil { // another process was quicker
			return other, nil
		}
		return nil, errors.Join(errors.New("storing a build"), err)
	}
	c.trimIfDue(folderSize(added.dir))
	return added, nil
}
