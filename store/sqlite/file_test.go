package sqlite

import (
	"bytes"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/migrations"
)

func openNoting(t *testing.T, path string) (notes string, err error) {
	db, err := Open(t.Context(), path, migrations.Files, Options{Note: func(note string) { notes += note }})
	if err == nil {
		err = db.Close()
	}
	return notes, err
}

func TestStartingAfreshIsSaid(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"cut.db", "logged.db"} {
		check(t, os.WriteFile(name, nil, 0o644))
	}
	check(t, os.WriteFile("logged.db-wal", []byte("newest work"), 0o600))
	for _, c := range [][2]string{{"new.db", "created a new"}, {"new.db", ""}, {"cut.db", "cut.db is an empty file"}} {
		if notes, err := openNoting(t, c[0]); err != nil || !strings.HasPrefix(notes, c[1]) || (notes == "") != (c[1] == "") {
			t.Errorf("%s: %q, %v", c[0], notes, err)
		}
	}
	if _, err := openNoting(t, "logged.db"); err == nil || sizeOf("logged.db-wal") <= 0 {
		t.Errorf("an empty file with a log gave %v", err)
	}
}

func TestAPathMeansWhatItDoesToTheSystem(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("symbolic links need a privilege here")
	}
	t.Chdir(t.TempDir())
	check(t, os.MkdirAll("far/deep", 0o755))
	check(t, os.Symlink("far/deep", "link"))
	check(t, os.Symlink("far/y.db", "dangling.db"))
	for given, target := range map[string]string{"link/../x.db": "far/x.db", "dangling.db": "far/y.db"} {
		_, err := openNoting(t, given)
		check(t, err)
		if info, err := os.Stat(target); err != nil || info.Size() == 0 || info.Mode().Perm() != 0o600 {
			t.Errorf("%s is %v, %v", target, info, err)
		}
	}
}

func TestErasedTextLeavesOnceALongReadEnds(t *testing.T) {
	db := openNew(t)
	write := func(query string) {
		check(t, db.Write(t.Context(), func(t *Tx) error { t.MarkErased(); return t.Exec(query) }))
	}
	write(`CREATE TABLE words AS SELECT 'a sec' || 'ret' AS word`)
	reader, err := db.Snapshot(t.Context())
	check(t, err)
	check(t, Get(t.Context(), reader, `SELECT word FROM words`, nil, new(string)))
	write(`DELETE FROM words`)
	check(t, db.Write(t.Context(), func(*Tx) error { return nil })) // the writer has tried and given up
	check(t, reader.Close())

	for deadline := time.Now().Add(time.Minute); sizeOf(db.file.path+"-wal") > 0; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the log was never emptied")
		}
	}
	if data, err := os.ReadFile(db.file.path); err != nil || bytes.Contains(data, []byte("a secret")) {
		t.Errorf("the file still holds it, or %v", err)
	}
}
