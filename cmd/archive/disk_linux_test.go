package main

import (
	"errors"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/contestarchive/contest-archive/internal/api"
)

// TestFullDisk limits the size of the server's files, which needs no privilege
// and fails a write part of the way through, as a full disk does.
func TestFullDisk(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "archive.db")
	server := startServerProcess(t, db)
	var roomy unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_FSIZE, &roomy); err != nil {
		t.Fatal(err)
	}
	setRoom := func(size uint64) {
		if err := unix.Prlimit(server.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: roomy.Max}, nil); err != nil {
			t.Fatal(err)
		}
	}

	setRoom(1 << 20)
	stored, refused := 0, 0
	for n := 2; refused < 5; n++ {
		_, err := server.upload(n)
		refusal, ok := errors.AsType[*api.Problem](err)
		switch {
		case err == nil && n < 1000:
			stored++
		case ok && refusal.Status == http.StatusInsufficientStorage && strings.Contains(refusal.Detail, "disk is full"):
			refused++
		default:
			t.Fatalf("upload %d: %v", n, err)
		}
	}
	for _, path := range []string{"/", "/submissions", "/submissions/1", "/submissions/1/cases/1", "/api/v1/export?format=csv"} {
		server.get(t, path)
	}
	if found := len(server.checkUploads(t, 0)); found != stored {
		t.Fatalf("%d submissions on the full disk, want %d", found, stored)
	}

	setRoom(roomy.Cur)
	if _, err := server.upload(1); err != nil {
		t.Fatalf("with room again: %v", err)
	}
	server.kill()
	if found := len(startServerProcess(t, db).checkUploads(t, 0)); found != stored+1 {
		t.Fatalf("%d submissions after a restart, want %d", found, stored+1)
	}
	runOnArchive(t, db, "verify")
}

// After a clean stop there is no log, and a full disk has no room for a new one.
func TestAnArchiveOnAFullDiskStillOpens(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "archive.db")
	runOnArchive(t, db, "submit", "floodit", "../../solvers/floodit/sample.in")
	for _, command := range []string{"export", "verify"} {
		out, err := exec.Command("sh", "-c", `ulimit -f 0 && exec archive "$@"`, "sh", command, "--db", db).CombinedOutput()
		if err != nil || !strings.Contains(string(out), "is full") || !regexp.MustCompile("sample.in|is whole").Match(out) {
			t.Errorf("%s: %v: %s", command, err, out)
		}
	}
}
