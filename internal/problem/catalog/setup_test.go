package catalog

import (
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/problem/statement"
	"github.com/contestarchive/contest-archive/migrations"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

type files = icpctest.Files

var (
	admin   = account.Keeper
	student = account.Actor{ID: 7, Name: "student"}
)

// fixture is a catalog in a new file, without pandoc, and with a clock that a test can move.
type fixture struct {
	*Catalog
	t     testing.TB
	db    *sqlite.DB
	path  string
	ahead time.Duration
}

func newFixture(t testing.TB) *fixture {
	return openFixture(t, filepath.Join(t.TempDir(), "archive.db"))
}

func openFixture(t testing.TB, path string) *fixture {
	f := &fixture{t: t, path: path}
	db, err := sqlite.Open(t.Context(), f.path, migrations.Files, sqlite.Options{Now: func() time.Time { return time.Now().Add(f.ahead) }})
	check(t, err)
	t.Cleanup(func() { db.Close() })
	f.db, f.Catalog = db, New(db, solvers.All())
	f.tools = func() statement.Tools { return statement.Tools{} }
	return f
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func (f *fixture) open(path string) *load.Source {
	f.t.Helper()
	source, err := load.Open(path)
	check(f.t, err)
	f.t.Cleanup(func() { source.Close() })
	return source
}

func (f *fixture) add(name string, contents files, options AddOptions) []problemdb.Outcome {
	f.t.Helper()
	outcomes, err := f.Add(f.t.Context(), admin, options, f.open(contents.ZipFile(f.t, name+".zip")))
	check(f.t, err)
	return outcomes
}

func (f *fixture) count(query string) (n int) {
	f.t.Helper()
	check(f.t, f.db.Get(f.t.Context(), "SELECT count(*) FROM "+query, nil, &n))
	return n
}

func (f *fixture) faults() (faults []string) {
	f.t.Helper()
	_, err := f.Verify(f.t.Context(), func(fault string) { faults = append(faults, fault) })
	check(f.t, err)
	return faults
}

func (f *fixture) slugs(by account.Actor, q problemdb.Query) (slugs []string) {
	f.t.Helper()
	for {
		list, err := f.List(f.t.Context(), by, q)
		check(f.t, err)
		for _, p := range list.Rows {
			slugs = append(slugs, p.Slug)
		}
		if q.Cursor = list.Next; q.Cursor == "" {
			return slugs
		}
	}
}
