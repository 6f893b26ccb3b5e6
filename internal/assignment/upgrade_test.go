package assignment_test

import (
	"database/sql"
	"fmt"
	"io/fs"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/migrations"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

func TestUpgradingFromFormat9PublishesNothing(t *testing.T) {
	ctx, path, format9 := t.Context(), filepath.Join(t.TempDir(), "old.db"), fstest.MapFS{}
	for _, name := range must(fs.Glob(migrations.Files, "000*.sql")) {
		format9[name] = &fstest.MapFile{Data: must(fs.ReadFile(migrations.Files, name))}
	}
	mustDo(must(sqlite.Open(ctx, path, format9, sqlite.Options{})).Close())
	now := time.Now()
	day := func(n int) int64 { return now.AddDate(0, 0, n).UnixMicro() }
	db := must(sql.Open("sqlite", path))
	must(db.Exec(fmt.Sprintf(`
		INSERT INTO users VALUES (1, 0, 'Ana', 'ana', '', 0, 0);
		INSERT INTO problems (slug, hidden, shown_from, sort_key, version, title, contest, time_limit, memory_limit, code_limit, tests, words)
		SELECT *, column1, 1, '', '', 1, 1, 1, 1, '' FROM (VALUES
			('appeared', 1, %[1]d), ('byhand', 1, NULL), ('exam', 1, %[3]d), ('public', 0, NULL));
		INSERT INTO assignments VALUES (1, 'Week', %[1]d, %[2]d, 0, 0), (2, 'Exam', %[3]d, %[4]d, 0, 0);
		INSERT INTO assignment_problems SELECT 1, id, slug FROM problems;
		INSERT INTO assignment_problems VALUES (2, 0, 'exam');
		INSERT INTO assignment_people VALUES (1, 1, %[4]d), (2, 1, 0)`, day(-2), day(2), day(10), day(11))))
	mustDo(db.Close())

	a := must(archive.Open(ctx, path, solvers.All(), archive.Options{Now: func() time.Time { return now }}))
	defer a.Close()
	want := func(person int64, want string) {
		t.Helper()
		var seen []string
		for _, p := range must(a.Catalog.List(ctx, account.Actor{ID: person}, problemdb.Query{})).Rows[len(solvers.All()):] {
			seen = append(seen, p.Slug)
		}
		if fmt.Sprint(seen) != want {
			t.Errorf("person %d sees %s, want %s", person, seen, want)
		}
	}
	week := must(a.Assignments.Draft(ctx, admin, 1))
	if exam := must(a.Assignments.Draft(ctx, admin, 2)); !exam.HideProblems || week.HideProblems {
		t.Errorf("the exam hides its problems: %t, and the week: %t", exam.HideProblems, week.HideProblems)
	}
	week.Title = "Renamed"
	must(a.Assignments.Save(ctx, admin, week))
	want(0, "[appeared public]")
	want(1, "[appeared public]")
	if due := must(a.Assignments.Find(ctx, account.Actor{ID: 1}, 1)).OwnDue; due.UnixMicro() != day(11) {
		t.Errorf("the extension is now until %v", due)
	}
	now = now.AddDate(0, 0, 10)
	want(0, "[appeared public]")
	want(1, "[appeared exam public]")
}
