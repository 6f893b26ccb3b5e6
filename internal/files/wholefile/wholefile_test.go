//go:build unix

package wholefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func check(t *testing.T, errs ...error) {
	if t.Helper(); errors.Join(errs...) != nil {
		t.Fatal(errors.Join(errs...))
	}
}

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error { _, err := io.WriteString(w, s); return err }
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func wantNames(t *testing.T, want ...string) {
	t.Helper()
	if got, _ := filepath.Glob("*"); !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestLinksAreFollowedAndModesKept(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.MkdirAll("far/deep", 0o755), os.Symlink("far/deep", "link"), os.WriteFile("far/old", nil, 0o600),
		os.Symlink("link/../old", "to-old"), os.Symlink("far/new", "to-new"), os.Symlink("loop", "loop"))
	check(t, Write("to-old", text("one")), Write("to-new", text("two")), Write("link/../third", text("three")))
	wantFile(t, "far/old", "one")
	wantFile(t, "far/new", "two")
	wantFile(t, "far/third", "three")
	if info, err := os.Stat("far/old"); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the old file is %v, %v", info, err)
	}
	if Write("loop", text("")) == nil {
		t.Error("a loop of links was written")
	}
}

func TestAFailureLeavesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("old", []byte("kept"), 0o600))
	failed := Write("old", func(w io.Writer) error { return errors.Join(text("half")(w), io.ErrUnexpectedEOF) })
	notRenamed := Write("taken", func(io.Writer) error { return os.Mkdir("taken", 0o755) })
	if failed == nil || notRenamed == nil {
		t.Errorf("the errors are %v and %v", failed, notRenamed)
	}
	wantFile(t, "old", "kept")
	wantNames(t, "old", "taken")
}

func TestOnlyAbandonedPartialFilesAreRemoved(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile(partialPrefix+"1", []byte("half"), 0o600), os.WriteFile(partialPrefix+"1-journal", nil, 0o600))
	check(t, Write("slow", func(w io.Writer) error { return errors.Join(text("slow")(w), Write("quick", text("quick"))) }))
	wantNames(t, "quick", "slow")
}
