package program

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestADamagedBuildIsMadeAgain(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		s := packaged("run", "#!/bin/sh\necho whole")
		p := mustBuild(t, r, s)
		check(t, os.Truncate(p.entry.Load().path("run"), 16))
		wantOutput(t, mustRun(t, p, Request{}), "whole\n")

		write(t, p.entry.Load().path("run"), "#!/bin/sh\necho wrong", 0o700)
		wantOutput(t, mustRun(t, mustBuild(t, r, s), Request{}), "whole\n")
		check(t, os.Truncate(filepath.Join(p.entry.Load().dir, manifestFile), 0))
		wantOutput(t, mustRun(t, mustBuild(t, r, s), Request{}), "whole\n")
	})
}

func TestABuildLostDuringARunIsOurError(t *testing.T) {
	p := mustBuild(t, newRunner(t, Options{}, ""), packaged("run", "#!/bin/sh\nrm \"$0\"; exit 1"))
	if result, err := p.Run(t.Context(), Request{}); err == nil {
		t.Errorf("got %+v", result)
	}
}

func TestAFullDiskIsNotACompileError(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("there is no /dev/full")
	}
	r := newRunner(t, Options{}, "languages: {c: {build: [sh, -c, 'gcc -S -o - a.c >/dev/full']}}")
	if _, err := r.Build(t.Context(), source("a.c", "int main() {}")); err == nil || errors.As(err, new(*CompileError)) {
		t.Errorf("got %v", err)
	}
}

func TestCacheStaysWithinItsSize(t *testing.T) {
	c := cache{dir: t.TempDir(), maxBytes: 1 << 20}
	key := func(n int) string { return fmt.Sprintf("%064x", n) }
	abandoned, foreign := filepath.Join(c.dir, key(0)+".123"), filepath.Join(c.dir, "tests")
	for _, dir := range []string{abandoned, foreign} {
		check(t, os.Mkdir(dir, 0o700))
		check(t, os.Chtimes(dir, time.Time{}, time.Now().Add(-2*draftLife)))
	}
	for n := range 100 {
		draft, err := c.newDraft(key(n))
		check(t, err)
		check(t, draft.write("program", strings.NewReader(strings.Repeat("x", 20<<10))))
		_, err = c.add(key(n), draft)
		check(t, err)
		if c.find(key(0)) == nil || c.find(key(n)) == nil {
			t.Fatalf("after %d builds, one that is in use has gone", n)
		}
		if size := folderSize(c.dir) - 3*blockSize; size > c.maxBytes {
			t.Fatalf("after %d builds it holds %d bytes", n, size)
		}
	}
	if _, err := os.Stat(abandoned); err == nil {
		t.Error("an abandoned draft was kept")
	}
	_, err := os.Stat(foreign)
	check(t, err)
}
