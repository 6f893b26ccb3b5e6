package program

import (
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

const (
	// Trimming walks the whole cache, so it leaves this part of it free, and is not
	// done again until that is used up.
	slackDivisor = 16
	// The tally is a file that grows by a byte for each block added since the last
	// trim. Processes can append to it without locks.
	tallyFile = "added"
	blockSize = 4 << 10
	// A draft this old belongs to a process that has gone.
	draftLife = time.Hour
)

// trimIfDue is told the size of each new entry.
func (c cache) trimIfDue(added int64) {
	tally, err := os.OpenFile(filepath.Join(c.dir, tallyFile), os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		_, err = tally.Write(make([]byte, added/blockSize))
		info, statErr := tally.Stat()
		if tally.Close(); err == nil && statErr == nil && info.Size()*blockSize <= c.maxBytes/slackDivisor {
			return
		}
	}
	_ = os.WriteFile(filepath.Join(c.dir, tallyFile), nil, 0o600) // or else the next build trims again
	c.trim()
}

// entryName matches entries and drafts, and nothing else that the folder may hold.
var entryName = regexp.MustCompile(`^[0-9a-f]{64}(\.\w+)?$`)

// trim removes abandoned drafts, and the least recently used entries that do not
// fit. What it fails to remove is left for the next time.
func (c cache) trim() {
	var entries []fs.FileInfo
	listed, _ := os.ReadDir(c.dir)
	for _, entry := range listed {
		switch info, err := entry.Info(); {
		case err != nil || !entryName.MatchString(entry.Name()):
		case filepath.Ext(entry.Name()) == "":
			entries = append(entries, info)
		case time.Since(info.ModTime()) > draftLife:
			_ = os.RemoveAll(filepath.Join(c.dir, entry.Name()))
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	room := c.maxBytes - c.maxBytes/slackDivisor
	for _, entry := range entries {
		dir := filepath.Join(c.dir, entry.Name())
		if room -= folderSize(dir); room < 0 {
			removeEntry(dir)
		}
	}
}

// removeEntry first makes it a draft, so that nobody finds half of it.
func removeEntry(dir string) {
	if draft := dir + "." + rand.Text(); os.Rename(dir, draft) == nil {
		_ = os.RemoveAll(draft)
	}
}

// folderSize counts whole blocks, as a disk does.
func folderSize(dir string) (total int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if info, err := entry.Info(); err == nil {
			total += (info.Size() + blockSize - 1) / blockSize * blockSize
		}
		return nil
	})
	return total
}
