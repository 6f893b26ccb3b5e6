//go:build unix

package main

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestWatch(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// save writes a file as many editors do, by renaming a new one into its place.
	save := func(name, text string) {
		t.Helper()
		draft := filepath.Join(dir, "draft")
		if err := errors.Join(os.WriteFile(draft, []byte(text), 0o600), os.Rename(draft, filepath.Join(dir, name))); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir(filepath.Join(dir, "tests"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"tests/1.in": "1\n", "tests/1.out": "1\n", "tests/2.in": "2\n", "tests/2.out": "2\n", "mine.sh": "echo 1"} {
		save(name, text)
	}
	watch := exec.CommandContext(t.Context(), "archive", "test", "--tests", "tests", "--watch", "--time-limit", "1h", "--", "sh", "mine.sh")
	output, err := watch.StdoutPipe()
	watch.Dir, watch.Stderr = dir, watch.Stdout
	if err := errors.Join(err, watch.Start()); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(output)
	// expect reads to the end of a run, or to the line with the last of the texts.
	expect := func(texts ...string) {
		t.Helper()
		var seen []string
		for len(texts) > 0 && lines.Scan() {
			if seen = append(seen, lines.Text()); strings.Contains(lines.Text(), texts[0]) {
				texts = texts[1:]
			} else if strings.HasPrefix(lines.Text(), "Waiting") {
				break
			}
		}
		if len(texts) > 0 {
			t.Fatalf("no %q in:\n%s", texts[0], strings.Join(seen, "\n"))
		}
	}
	expect("Wrong answer: 1 of 2", "Waiting")

	save("mine.sh", "echo 3")
	expect("still fails", "Wrong answer: 0 of 2", "Waiting")

	// The last failing input is now 1. This run is out of date long before it would end.
	asleep := filepath.Join(dir, "asleep")
	if err := syscall.Mkfifo(asleep, 0o600); err != nil {
		t.Fatal(err)
	}
	save("mine.sh", `read n; [ $n = 2 ] && echo >asleep && sleep 3000; echo $n`)
	expect("passes now", "accepted")
	_, err = os.ReadFile(asleep)
	if err := errors.Join(err, os.WriteFile(filepath.Join(dir, "mine.sh"), []byte("cat"), 0o600)); err != nil {
		t.Fatal(err)
	}
	expect("Saved at", "Accepted: 2 of 2", "Waiting")

	if err := errors.Join(watch.Process.Signal(syscall.SIGINT), watch.Wait()); err != nil {
		t.Error(err)
	}
}
