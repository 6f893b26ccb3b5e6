package submissiondb

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// writeTogether has writes share one transaction, and returns how each fared. It
// needs a [synctest] bubble, to know that each is waiting for the writer.
func writeTogether(db *Queries, applies ...func(*tx) error) []error {
	var writing sync.WaitGroup
	errs, allWaiting := make([]error, len(applies)), make(chan struct{})
	for i, apply := range applies {
		writing.Go(func() {
			errs[i] = db.write(context.Background(), func(t *tx) error { <-allWaiting; return apply(t) })
		})
		synctest.Wait()
	}
	close(allWaiting)
	writing.Wait()
	return errs
}

// adding returns a write that adds a submission and then ends as last does.
func adding(name string, last func(*tx) error) func(*tx) error {
	e := entryNamed(name)
	return func(t *tx) error {
		a := addition{Entry: e, input: contentOf(e.Input), prepared: []*preparedJudgement{prepareWith(e.Problem, e.Judgements[0], "", "")}}
		if _, err := t.add(&a); err != nil {
			return err
		}
		return last(t)
	}
}

func succeed(*tx) error { return nil }

func TestOneFailingWriteSparesItsBatch(t *testing.T) {
	for name, fail := range map[string]func(*tx) error{
		"error":      func(*tx) error { return errs.ErrNotFound },
		"panic":      func(*tx) error { panic("a bug") },
		"constraint": func(t *tx) error { return t.Exec(`UPDATE submissions SET name = NULL`) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				db := openNew(t)
				errs := writeTogether(db, adding("a", succeed), adding("b", succeed), adding("bad", fail), adding("c", succeed), adding("d", succeed))
				for i, err := range errs {
					equal(t, fmt.Sprint("write ", i, " failed: ", err), err != nil, i == 2)
				}
				equal(t, "the census", whole(t, db), Census{Submissions: 4, Judgements: 4, Files: 4, Cases: 4, Boards: 4})
				equal(t, "the failed one", listIDs(t, db, Filter{Text: "bad"}, 10), nil)
			})
		})
	}
}

func TestChangesToOneSubmissionShareACommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := openNew(t)
		mustAdd(t, db, entryNamed("old"))
		tag := func(id int64, tags ...string) func(*tx) error {
			return func(t *tx) error { return t.change(id, func(s *Submission) error { s.Tags = tags; return nil }) }
		}
		check(t, errors.Join(writeTogether(db, adding("new", succeed), tag(2, "x"), tag(1, "x"), tag(2, "y"), tag(1))...))
		whole(t, db)
		equal(t, "tagged x", listIDs(t, db, Filter{Tag: "x"}, 10), nil)
		equal(t, "tagged y", listIDs(t, db, Filter{Tag: "y"}, 10), []int64{2})
	})
}

// A full disk can make SQLite roll back by itself. Statements after that must
// not commit one by one.
func TestNothingFollowsAFullDisk(t *testing.T) {
	db := openNew(t)
	mustAdd(t, db, entryNamed("kept"))
	check(t, db.write(t.Context(), func(t *tx) error { return t.Exec(`PRAGMA max_page_count = 200`) }))
	err := db.write(t.Context(), func(t *tx) error {
		return errors.Join(t.Exec(`INSERT INTO totals VALUES ('p', 'k', ?, 1)`, strings.Repeat("x", 1<<20)), t.Exec(`DELETE FROM judgements`))
	})
	equal(t, fmt.Sprint(err, " is sqlite.ErrFull"), errors.Is(err, sqlite.ErrFull), true)

	large := entryNamed("large")
	large.Input = bytes.Repeat([]byte("x"), 1<<20)
	_, added, err := db.Add(t.Context(), large)
	equal(t, "the large upload", []bool{added, errors.Is(err, sqlite.ErrFull)}, []bool{false, true})
	mustAdd(t, db, entryNamed("small"))
	equal(t, "submissions", whole(t, db).Submissions, 2)
}

func TestTwoWritersOnOneFile(t *testing.T) {
	first := openNew(t)
	file := pathOf(t, first)
	var writers sync.WaitGroup
	for i, db := range slices.Repeat([]*Queries{first, openAt(t, file)}, 8) {
		writers.Go(func() {
			for n := range 10 {
				e := entryNamed(fmt.Sprint(i/2, "-", n)) // the other handle sends it too
				e.RequestKey = []byte(e.Name)
				if _, _, err := db.Add(t.Context(), e); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	equal(t, "submissions", whole(t, first).Submissions, 80)
	ids := listIDs(t, first, Filter{}, 7)
	slices.Reverse(ids)
	equal(t, "the ids rise with the times", slices.IsSorted(ids), true)
}

func TestWritesThatComeTooLate(t *testing.T) {
	db := openNew(t)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for range 20 {
		_, _, err := db.Add(cancelled, entryNamed("cancelled"))
		equal(t, "the error", err, context.Canceled)
	}
	check(t, db.file.Close())
	_, _, err := db.Add(t.Context(), entryNamed("closed"))
	equal(t, "the error", err.Error(), "the archive is closed")
}
