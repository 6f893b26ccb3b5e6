package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// TestCrowd runs twenty uploaders, readers, and the commands that work on the
// file, all while a client has stopped reading its export.
func TestCrowd(t *testing.T) {
	t.Parallel()
	const (
		// maxLog is the store's 32 MiB, with room for a long read to delay it once.
		maxLog = 80 << 20
		filler = 4 << 20
	)
	db := filepath.Join(t.TempDir(), "archive.db")
	server := startServerProcess(t, db)

	// The export repeats the note in each row, so it is more than sockets hold.
	const rows = 20_000
	long := fmt.Sprintln(rows) + strings.Repeat("1\n1\n", rows)
	if _, err := server.fetch(http.MethodPost, "/api/v1/submissions?problem=floodit&name="+strings.Repeat("n", 250)+"&note="+strings.Repeat("n", 1000), []byte(long)); err != nil {
		t.Fatal(err)
	}
	stalled := &http.Client{Transport: &http.Transport{DisableCompression: true}}
	export, err := stalled.Get(server.url + "/api/v1/export?format=jsonl")
	if err != nil {
		t.Fatal(err)
	}
	defer export.Body.Close()

	var (
		crowd                     sync.WaitGroup
		numbers, uploads, largest atomic.Int64
	)
	ctx, stop := context.WithCancel(t.Context())
	defer crowd.Wait()
	defer stop()
	repeat := func(work func() error) {
		crowd.Go(func() {
			for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
				if err := work(); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	for range 20 {
		repeat(func() error {
			_, err := server.upload(int(numbers.Add(1)))
			uploads.Add(1)
			return err
		})
	}
	repeat(func() error {
		largest.Store(max(largest.Load(), logSize(db)))
		_, err := server.fetch(http.MethodGet, "/submissions", nil)
		return err
	})

	sample := filepath.Join(t.TempDir(), "sample.in")
	if err := os.WriteFile(sample, []byte(problems[0].Describe().SampleInput), 0o600); err != nil {
		t.Fatal(err)
	}
	runOnArchive(t, db, "submit", "auto", sample)
	if said := runOnArchive(t, db, "rejudge"); !strings.HasSuffix(said, "; 0 changed\n") {
		t.Errorf("rejudge said %q", said)
	}
	if said := runOnArchive(t, db, "export", "--format", "csv", "--q", "sample"); !strings.Contains(said, "sample.in") {
		t.Errorf("export said %q", said)
	}
	backup := strings.TrimSpace(runOnArchive(t, db, "backup", t.TempDir()))
	// More passes through the log than it may hold.
	const fillers = maxLog/filler + 2
	for i := range fillers {
		if _, err := server.fetch(http.MethodPost, "/api/v1/submissions?problem=floodit", append(fmt.Append(nil, "%PDF-", i), make([]byte, filler)...)); err != nil {
			t.Fatal(err)
		}
	}
	stop()
	crowd.Wait()

	if t.Logf("%d uploads; the log reached %d MiB", uploads.Load(), largest.Load()>>20); largest.Load() > maxLog {
		t.Error("the log grew past its bound")
	}
	if text, err := io.ReadAll(export.Body); err != nil || bytes.Count(text, []byte("\n")) != rows || len(text) < 16<<20 {
		t.Errorf("the stalled export has %d rows in %d bytes: %v", bytes.Count(text, []byte("\n")), len(text), err)
	}
	if said, want := runOnArchive(t, db, "verify"), fmt.Sprintf(": %d submissions", uploads.Load()+2+fillers); !strings.Contains(said, want) {
		t.Errorf("verify said %q, want %q", said, want)
	}
	runOnArchive(t, backup, "verify")
}
