package submissiondb

import (
	"context"
	"database/sql"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/contestarchive/contest-archive/migrations"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/sqlite"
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

func openAt(t *testing.T, path string) *Queries {
	t.Helper()
	db, err := open(t.Context(), path, sqlite.Options{})
	check(t, err)
	t.Cleanup(func() { check(t, db.file.Close()) })
	return db
}

func openNew(t *testing.T) *Queries { return openAt(t, filepath.Join(t.TempDir(), "archive.db")) }

func pathOf(t failer, db *Queries) (path string) {
	check(t, db.file.Get(t.Context(), `SELECT file FROM pragma_database_list WHERE name = 'main'`, nil, &path))
	return path
}

// entryNamed returns a submission of one case, whose input and board are made
// from its name.
func entryNamed(name string) Entry {
	c := Case{Text: "board of " + name, Judgement: puzzle.Judgement{Verdict: puzzle.Solved, Output: "2\n", Width: 2, Height: 2, Trace: []byte{1, 2}}}
	return Entry{
		Submission: Submission{Problem: "floodit", Name: name}, Input: []byte("input of " + name),
		Judgements: []Judgement{{Result: Result{Version: 1, Verdict: puzzle.Solved}, Cases: []Case{c}}},
	}
}

func mustAdd(t failer, db *Queries, e Entry) Submission {
	t.Helper()
	s, _, err := db.Add(t.Context(), e)
	check(t, err)
	return s
}

// listIDs walks a list to its end, a page at a time.
func listIDs(t failer, db *Queries, f Filter, pageSize int) (ids []int64) {
	for after := int64(0); ; {
		page, err := db.Submissions(t.Context(), f, after, pageSize)
		check(t, err)
		for _, s := range page {
			ids, after = append(ids, s.ID), s.Key()
		}
		if len(page) != pageSize {
			return ids
		}
	}
}

// faultsOf verifies an archive, and takes any case and game for sound.
func faultsOf(t failer, db *Queries) (faults []string, n Census) {
	t.Helper()
	n, err := db.Verify(t.Context(), Audit{
		Case: func(string, int, Case) error { return nil }, Game: func(boarddb.Board, []byte) error { return nil },
		Finding: func(boarddb.Board, []byte, puzzle.Finding) error { return nil },
		Fault:   func(fault string) { faults = append(faults, fault) }, Progress: func(int, int) {},
	})
	check(t, err)
	return faults, n
}

// whole fails unless an archive has no fault.
func whole(t failer, db *Queries) Census {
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

func open(ctx context.Context, path string, options sqlite.Options) (*Queries, error) {
	file, err := sqlite.Open(ctx, path, migrations.Files, options)
	return New(file), err
}
