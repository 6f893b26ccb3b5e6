package program

import (
	"errors"
	"os"
	"strings"
	"testing"
)

func TestSlipsGetASentence(t *testing.T) {
	r := newRunner(t, Options{}, "")
	t.Chdir(t.TempDir())
	write(t, "mine", "#!/bin/sh\n", 0o755)
	write(t, "locked.sh", "#!/bin/sh\n", 0o644)
	write(t, "crlf.py", "#!/usr/bin/env python3\r\n", 0o755)
	write(t, "bom.sh", "\uFEFF#!/bin/sh\n", 0o755)
	write(t, "bare", "echo\n", 0o755)
	write(t, "lost", "#!/usr/bin/env no-such-shell\n", 0o755)
	write(t, "mine.cpp", "int main() {}", 0o644)
	write(t, "notes.txt", "", 0o644)
	check(t, os.Mkdir("folder", 0o755))
	want := func(name string, err error, words string) {
		t.Helper()
		if slip, ok := errors.AsType[*UsageError](err); !ok || !strings.Contains(slip.Message, words) {
			t.Errorf("%s: got %v, want %q", name, err, words)
		}
	}
	for word, words := range map[string]string{
		"sh locked.sh":    "leave out the quotes, as in: -- sh locked.sh",
		"./mine --fast":   "leave out the quotes",
		"mine":            "write it as ./mine",
		"./locked.sh":     "run chmod +x ./locked.sh",
		"locked.sh":       "chmod +x locked.sh, and write it as ./locked.sh",
		"./crlf.py":       "Windows line endings",
		"./bom.sh":        "byte order mark",
		"./bare":          "#!/bin/sh",
		"./lost":          "asks for no-such-shell",
		"mine.cpp":        "is a source file",
		"./folder":        "is a folder",
		"./absent":        "there is no file ./absent",
		"no-such-command": "was not found",
	} {
		_, err := r.Command([]string{word})
		want(word, err, words)
	}
	for name, words := range map[string]string{
		"absent.cpp":   "there is no file absent.cpp",
		"sh locked.sh": "leave out the quotes, as in: -- sh locked.sh",
		"mine":         "-- ./mine",
		"notes.txt":    "must end in one of .c .cpp",
		"folder":       "has no source file",
	} {
		s, err := ReadSource(name)
		if err == nil {
			_, err = r.Build(t.Context(), s)
		}
		want(name, err, words)
	}
}

func TestACommandFindsTheFilesThatItNames(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		t.Chdir(t.TempDir())
		write(t, "my script", "#!/bin/sh\ncat \"$1\"", 0o700)
		write(t, "word", "hi", 0o600)
		for _, argv := range [][]string{{"./my script", "word"}, {"sh", "my script", "word"}} {
			p, err := r.Command(argv)
			check(t, err)
			wantOutput(t, mustRun(t, p, Request{}), "hi")
		}
	})
}
