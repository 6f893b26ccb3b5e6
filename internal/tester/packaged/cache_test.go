package packaged

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/problem"
)

func TestTheCacheRemovesOnlyItsOwnOldFolders(t *testing.T) {
	root, old := t.TempDir(), time.Now().Add(-2*maxCacheAge)
	unused, used := &problem.Problem{Title: "unused"}, &problem.Problem{Title: "used"}
	kept := map[string]bool{unused.Digest(): false, used.Digest(): true, "my-own-problem": true}
	for name := range kept {
		dir := filepath.Join(root, "problems", name)
		if err := errors.Join(os.MkdirAll(dir, 0o700), os.Chtimes(dir, old, old)); err != nil {
			t.Fatal(err)
		}
	}
	openCache(root, used)
	nothing := func(io.Writer) error { return nil }
	if err := openCache(root, &problem.Problem{Title: "new"}).write("a", nothing); err != nil {
		t.Fatal(err)
	}
	for name, want := range kept {
		if _, err := os.Stat(filepath.Join(root, "problems", name)); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
	if err := openCache("", used).write("a", nothing); err == nil {
		t.Error("a file was written with no cache")
	}
}

func TestTheCacheStaysWithinItsSize(t *testing.T) {
	root := t.TempDir()
	var dirs []string
	for _, age := range []time.Duration{0, 2 * inUseFor, 3 * inUseFor} {
		dir := openCache(root, &problem.Problem{Title: age.String()}).dir
		file := filepath.Join(dir, "0.in")
		err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(file, nil, 0o600), os.Truncate(file, maxCacheBytes/2), // it is sparse
			os.Chtimes(dir, time.Time{}, time.Now().Add(-age)))
		if dirs = append(dirs, dir); err != nil {
			t.Fatal(err)
		}
	}
	openCache(root, &problem.Problem{}).trim()
	for i, dir := range dirs {
		if _, err := os.Stat(dir); (err == nil) != (i < 2) {
			t.Errorf("folder %d: %v", i, err)
		}
	}
}
