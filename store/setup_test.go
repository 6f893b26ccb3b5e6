package store

import (
	"context"
	"database/sql"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A failer is a test of package testing or of package rapid.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
}

func check(t failer, err error) {
	if t.Helper(); err != nil {
		t.Fatalf("%v", err)
	}
}

func equal[T any](t failer, what string, got, want T) {
	if t.Helper(); !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func openAt(t *testing.T, path string) *DB {
	t.Helper()
	db, err := Open(t.Context(), path, Options{})
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	return db
}

func openNew(t *testing.T) *DB { return openAt(t, filepath.Join(t.TempDir(), "archive.db")) }

func pathOf(t failer, db *DB) (path string) {
	check(t, db.file.Get(t.Context(), `SELECT file FROM pragma_database_list WHERE name = 'main'`, nil, &path))
	return path
}

// entryNamed returns a submission of one case, whose input and board are made
// from its name.
func entryNamed(name string) Entry {
	c := Case{Text: "board of " + name, Judgement: puzzle.Judgement{Verdict: puzzle.Solved, Output: "2\n", Width: 2, Height: 2, Trace: []byte{1, 2}}}
	return Entry{
		Submission: Submission{Problem: "floodit", Name: name}, Input: []byte("input of " + name),
		Rulings: []DatedRuling{{Ruling: Ruling{Result: Result{Version: 1, Verdict: puzzle.Solved}, Cases: []Case{c}}}},
	}
}

func mustAdd(t failer, db *DB, e Entry) Submission {
	t.Helper()
	s, _, err := db.Add(t.Context(), e)
	check(t, err)
	return s
}

// listIDs walks a list to its end, a page at a time.
func listIDs(t failer, db *DB, f Filter, pageSize int) (ids []int64) {
	for after := Cursor(0); ; {
		page, err := db.Submissions(t.Context(), f, after, pageSize)
		check(t, err)
		for _, s := range page {
			ids, after = append(ids, s.ID), s.Cursor()
		}
		if len(page) != pageSize {
			return ids
		}
	}
}

// faultsOf verifies an archive, and takes any case and game for sound.
func faultsOf(t failer, db *DB) (faults []string, n Census) {
	t.Helper()
	n, err := db.Verify(t.Context(), Audit{
		Case: func(string, int, Case) error { return nil }, Game: func(Board, []byte) error { return nil },
		Finding: func(Board, []byte, puzzle.Finding) error { return nil },
		Fault:   func(fault string) { faults = append(faults, fault) }, Progress: func(int, int) {},
	})
	check(t, err)
	return faults, n
}

// whole fails unless an archive has no fault.
func whole(t failer, db *DB) Census {
	t.Helper()
	faults, n := faultsOf(t, db)
	equal(t, "the faults", faults, nil)
	return n
}

// execSQL changes a database behind the store's back.
func execSQL(t *testing.T, path, script string) {
	t.Helper()
	pool, err := sql.Open("sqlite", path+"?_pragma=busy_timeout(120000)")
	check(t, err)
	defer pool.Close()
	_, err = pool.Exec(script)
	check(t, err)
}
