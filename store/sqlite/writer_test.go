package sqlite

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/migrations"
)

func check(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func openNew(t *testing.T) *DB {
	t.Helper()
	db, err := Open(t.Context(), filepath.Join(t.TempDir(), "archive.db"), migrations.Files, Options{})
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	return db
}

func TestCommitsAreSynced(t *testing.T) {
	var (
		journal     string
		synchronous int
	)
	check(t, Get(t.Context(), openNew(t).writer, `SELECT * FROM pragma_journal_mode, pragma_synchronous`, nil, &journal, &synchronous))
	if journal != "wal" || synchronous != 2 {
		t.Errorf("the journal mode is %s, and synchronous is %d", journal, synchronous)
	}
}

func TestLogStaysBoundedUnderOverlappingReads(t *testing.T) {
	db := openNew(t)
	check(t, db.Write(t.Context(), func(t *Tx) error { return t.Exec(`CREATE TABLE blobs (data BLOB)`) }))
	var readers [2]*connection
	for i := range readers {
		c, err := openConnection(t.Context(), db.file, readerPragmas...)
		check(t, err)
		defer c.Close()
		readers[i] = c
	}
	// One read begins before the other ends, so the log is never free by chance.
	ctx, stop := context.WithCancel(t.Context())
	var reading sync.WaitGroup
	reading.Go(func() {
		for i := 0; ctx.Err() == nil; i = 1 - i {
			_, _ = readers[i].execute(`BEGIN; SELECT count(*) FROM files`)
			_, _ = readers[1-i].execute(`COMMIT`) // fails the first time
			time.Sleep(time.Millisecond)
		}
	})
	defer reading.Wait()
	defer stop()

	const size = 4 << 20
	for i := range 3 * maxLog / size {
		check(t, db.Write(t.Context(), func(t *Tx) error {
			return t.Exec(`INSERT INTO blobs VALUES (?)`, bytes.Repeat([]byte{byte(i)}, size))
		}))
		info, err := os.Stat(db.file.path + "-wal")
		if check(t, err); info.Size() > 2*maxLog+2*size { // it may miss one chance
			t.Fatalf("the log has %d MiB after %d writes", info.Size()>>20, i+1)
		}
	}
}
