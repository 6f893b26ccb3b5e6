package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestASourceOverTheContestsLimitGetsANote(t *testing.T) {
	s := subject{problem: "floodit", source: filepath.Join(t.TempDir(), "mine.cpp")}
	for size, want := range map[int]string{50_000: "", 50_001: s.source + " has 50,001 bytes, and the contest takes at most 50,000."} {
		if err := os.WriteFile(s.source, make([]byte, size), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(s.sizeNotes(), ""); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
