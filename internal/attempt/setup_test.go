package attempt_test

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/migrations"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

var ada, bo = account.Actor{ID: 1}, account.Actor{ID: 2}

type fixture struct {
	*attempt.Attempts
	t       *testing.T
	db      *sqlite.DB
	catalog *catalog.Catalog
	held    time.Time
	unaided time.Time
}

func (f *fixture) HeldUntil(context.Context, account.Actor, string) (time.Time, error) {
	return f.held, nil
}

func (f *fixture) UnaidedUntil(context.Context, account.Actor, string) (time.Time, error) {
	return f.unaided, nil
}

func (f *fixture) DueFor(context.Context, account.Actor, string) (time.Time, error) {
	return f.held, nil
}

// addUsers stores the accounts of ada and bo, and of an admin whom it returns.
func (f *fixture) addUsers() (coach account.Actor) {
	f.exec(`INSERT INTO users (id, created_at, name, name_key, password, admin, disabled)
		VALUES (1, 0, 'ada', 'ada', '', 0, 0), (2, 0, '../bo', 'bo', '', 0, 0), (3, 0, 'coach', 'coach', '', 1, 0)`)
	return account.Actor{ID: 3, Admin: true}
}

func (f *fixture) exec(statement string) {
	f.must(f.db.Write(f.t.Context(), func(tx *sqlite.Tx) error { return tx.Exec(statement) }))
}

// addSum adds a version of the packaged problem "sum".
func (f *fixture) addSum(files icpctest.Files) {
	source, err := load.Open(files.Dir(f.t, "sum"))
	f.must(err)
	defer source.Close()
	_, err = f.catalog.Add(f.t.Context(), account.Keeper, catalog.AddOptions{}, source)
	f.must(err)
}

func (f *fixture) list(by account.Actor, filter attemptdb.Filter) []attemptdb.Attempt {
	page, err := f.List(f.t.Context(), by, filter, paging.Request{Limit: 100})
	f.must(err)
	return page.Rows
}

func open(t *testing.T) *fixture {
	t.Parallel()
	db, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "a.db"), migrations.Files, sqlite.Options{})
	f := &fixture{t: t, db: db}
	f.must(err)
	t.Cleanup(func() { f.must(db.Close()) })
	f.catalog = catalog.New(db, solvers.All())
	f.catalog.Schedule, f.Attempts = f, attempt.New(db, f.catalog)
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) send(by account.Actor, verdict tester.Verdict) int64 {
	a, _, err := f.Send(f.t.Context(), by, attemptdb.Upload{Problem: "floodit", Name: "a.cpp", Source: attempttest.Source(attempttest.Report(verdict))})
	f.must(err)
	return a.ID
}

func (f *fixture) await(id int64) attemptdb.Details {
	return attempttest.Await(f.t, f.Attempts, account.Keeper, id)
}

func (f *fixture) faults() (faults []string) {
	_, err := f.Verify(f.t.Context(), func(fault string) { faults = append(faults, fault) })
	f.must(err)
	return faults
}

// inSteps returns work that tells of each job, and then waits for leave to finish it.
func inSteps() (work judge.Work, started chan judge.Job, finish chan struct{}) {
	started, finish = make(chan judge.Job, 100), make(chan struct{})
	return func(ctx context.Context, job judge.Job, progress func(judge.Outcome)) (judge.Outcome, error) {
		started <- job
		select {
		case <-finish:
		case <-ctx.Done():
		}
		return attempttest.Work(ctx, job, progress)
	}, started, finish
}
