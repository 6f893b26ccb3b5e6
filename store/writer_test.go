package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// settleTogether hands the writer one batch, and returns how each write fared.
func settleTogether(db *DB, applies ...func(*tx) error) []error {
	batch, errs := make([]write, len(applies)), make([]error, len(applies))
	for i, apply := range applies {
		batch[i] = write{apply, make(chan error, 1)}
	}
	db.writer.settle(batch, nil) // its goroutine is idle
	for i, job := range batch {
		errs[i] = <-job.done
	}
	return errs
}

// adding returns a write that adds a submission and then ends as last does.
func adding(name string, last func(*tx) error) func(*tx) error {
	e := entryNamed(name)
	return func(t *tx) error {
		a := addition{Entry: e, input: contentOf(e.Input), sealed: []*sealedRuling{sealWith(e.Problem, e.Rulings[0].Ruling, "", "")}}
		if _, err := t.add(&a); err != nil {
			return err
		}
		return last(t)
	}
}

func succeed(*tx) error { return nil }

func TestOneFailingWriteSparesItsBatch(t *testing.T) {
	for name, fail := range map[string]func(*tx) error{
		"error":      func(*tx) error { return ErrNotFound },
		"panic":      func(*tx) error { panic("a bug") },
		"constraint": func(t *tx) error { return t.exec(`UPDATE submissions SET name = NULL`) },
	} {
		t.Run(name, func(t *testing.T) {
			db := openNew(t)
			errs := settleTogether(db, adding("a", succeed), adding("b", succeed), adding("bad", fail), adding("c", succeed), adding("d", succeed))
			for i, err := range errs {
				equal(t, fmt.Sprint("write ", i, " failed: ", err), err != nil, i == 2)
			}
			equal(t, "the census", whole(t, db), Census{Submissions: 4, Judgements: 4, Files: 4, Cases: 4, Boards: 4})
			equal(t, "the failed one", listIDs(t, db, Filter{Text: "bad"}, 10), nil)
		})
	}
}

func TestChangesToOneSubmissionShareACommit(t *testing.T) {
	db := openNew(t)
	mustAdd(t, db, entryNamed("old"))
	tag := func(id int64, tags ...string) func(*tx) error {
		return func(t *tx) error { return t.change(id, func(s *Submission) error { s.Tags = tags; return nil }) }
	}
	check(t, errors.Join(settleTogether(db, adding("new", succeed), tag(2, "x"), tag(1, "x"), tag(2, "y"), tag(1))...))
	whole(t, db)
	equal(t, "tagged x", listIDs(t, db, Filter{Tag: "x"}, 10), nil)
	equal(t, "tagged y", listIDs(t, db, Filter{Tag: "y"}, 10), []int64{2})
}

// A full disk can make SQLite roll back by itself. Statements after that must
// not commit one by one.
func TestNothingFollowsAFullDisk(t *testing.T) {
	db := openNew(t)
	mustAdd(t, db, entryNamed("kept"))
	_, err := db.writer.execute(`PRAGMA max_page_count = 100`)
	check(t, err)
	err = db.write(t.Context(), func(t *tx) error {
		return errors.Join(t.exec(`INSERT INTO totals VALUES ('p', 'k', ?, 1)`, strings.Repeat("x", 1<<20)), t.exec(`DELETE FROM judgements`))
	})
	equal(t, fmt.Sprint(err, " is ErrFull"), errors.Is(err, ErrFull), true)

	large := entryNamed("large")
	large.Input = bytes.Repeat([]byte("x"), 1<<20)
	_, added, err := db.Add(t.Context(), large)
	equal(t, "the large upload", []bool{added, errors.Is(err, ErrFull)}, []bool{false, true})
	mustAdd(t, db, entryNamed("small"))
	equal(t, "submissions", whole(t, db).Submissions, 2)
}

func TestTwoWritersOnOneFile(t *testing.T) {
	first := openNew(t)
	var writers sync.WaitGroup
	for i, db := range slices.Repeat([]*DB{first, openAt(t, first.path)}, 8) {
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
	check(t, db.Close())
	_, _, err := db.Add(t.Context(), entryNamed("closed"))
	equal(t, "the error", err, errClosed)
}

func TestLogStaysBoundedUnderOverlappingReads(t *testing.T) {
	db := openNew(t)
	var readers [2]*link
	for i := range readers {
		l, err := openLink(t.Context(), db.path, readerPragmas...)
		check(t, err)
		defer l.close()
		readers[i] = l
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
		e := entryNamed(fmt.Sprint(i))
		e.Input = bytes.Repeat([]byte{byte(i)}, size)
		mustAdd(t, db, e)
		info, err := os.Stat(db.path + "-wal")
		if check(t, err); info.Size() > 2*maxLog+2*size { // it may miss one chance
			t.Fatalf("the log has %d MiB after %d uploads", info.Size()>>20, i+1)
		}
	}
}
