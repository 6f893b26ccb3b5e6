package judge

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/problem"
)

func TestTheCacheFetchesOnceAndGivesOnlyWholeFiles(t *testing.T) {
	dir, sent, fetches := t.TempDir(), "1 2\n", 0
	file := problem.File{Path: "1.in", Hash: fmt.Sprintf("%x", sha256.Sum256([]byte(sent)))}
	cache, err := NewCache(dir, func(context.Context, string) (io.ReadCloser, error) {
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
