package judge

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/problem"
)

func TestTheCacheFetchesOnceAndGivesOnlyWholeFiles(t *testing.T) {
	dir, sent, fetches := t.TempDir(), "1 2\n", 0
	file := problem.File{Path: "1.in", Hash: fmt.Sprintf("%x", sha256.Sum256([]byte(sent)))}
	cache, err := NewCache(dir, 1<<20, func(context.Context, string) (io.ReadCloser, error) {
		fetches++
		return io.NopCloser(strings.NewReader(sent)), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	damage := func() {
		if err := os.WriteFile(filepath.Join(dir, file.Hash), []byte("1"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	read := func(wantFetches int) {
		t.Helper()
		if data, err := problem.ReadFile(t.Context(), cache, file); err != nil || string(data) != "1 2\n" || fetches != wantFetches {
			t.Errorf("%q after %d fetches: %v", data, fetches, err)
		}
	}
	read(1)
	read(1)
	damage()
	read(2)

	damage()
	sent = "1 "
	for _, file := range []problem.File{file, {Hash: "../1.in"}} {
		if data, err := problem.ReadFile(t.Context(), cache, file); err == nil {
			t.Errorf("read %q", data)
		}
	}
}

func TestTheCacheKeepsTheLatestFilesThatFit(t *testing.T) {
	dir, contents := t.TempDir(), map[string]string{}
	cache, err := NewCache(dir, 10, func(_ context.Context, hash string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(contents[hash])), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range []struct {
		text string
		kept []string
	}{
		{"aaaa", []string{"aaaa"}}, {"bbbb", []string{"aaaa", "bbbb"}}, {"aaaa", []string{"aaaa", "bbbb"}},
		{"cccc", []string{"aaaa", "cccc"}}, {"larger than the cache", nil},
	} {
		file := problem.File{Hash: problem.Hash([]byte(c.text))}
		contents[file.Hash] = c.text
		if data, err := problem.ReadFile(t.Context(), cache, file); string(data) != c.text {
			t.Errorf("read %q: %v", data, err)
		}
		// The file system's clock may be too coarse to order the reads.
		_ = os.Chtimes(filepath.Join(dir, file.Hash), time.Time{}, time.Now().Add(time.Duration(i-10)*time.Minute))
		entries, _ := os.ReadDir(dir)
		var kept []string
		for _, entry := range entries {
			kept = append(kept, contents[entry.Name()])
		}
		if slices.Sort(kept); !slices.Equal(kept, c.kept) {
			t.Errorf("after %q it has %q", c.text, kept)
		}
	}
}
