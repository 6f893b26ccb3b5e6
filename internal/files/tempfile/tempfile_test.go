package tempfile

import (
	"os"
	"runtime"
	"testing"
)

func TestAFileLeavesNothingBehind(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	t.Setenv("TMP", folder)
	wantEmpty := func(when string) {
		if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
			t.Errorf("%s, the folder holds %v (%v)", when, left, err)
		}
	}
	f, err := New()
	if err != nil {
		t.Fatal(err)
	}
	got := make([]byte, 4)
	if _, err := f.WriteString("held"); err != nil {
		t.Fatal(err)
	}
	if _, err := f.ReadAt(got, 0); err != nil || string(got) != "held" {
		t.Errorf("read back %q, %v", got, err)
	}
	if runtime.GOOS != "windows" {
		wantEmpty("while it is open")
	}
	if err := f.Close(); err != nil {
		t.Fatal(err)
	}
	wantEmpty("once it is closed")
}
