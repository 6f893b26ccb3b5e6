package migrations_test

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/contestarchive/contest-archive/migrations"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// TestOldAttemptsGainTheirVersionAndHideTheJudgesMessage upgrades rows as format 9 held them.
func TestOldAttemptsGainTheirVersionAndHideTheJudgesMessage(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	old := fstest.MapFS{}
	names, err := fs.Glob(migrations.Files, "000*.sql")
	must(err)
	for _, name := range names {
		data, err := fs.ReadFile(migrations.Files, name)
		must(err)
		old[name] = &fstest.MapFile{Data: data}
	}
	path := filepath.Join(t.TempDir(), "archive.db")
	db, err := sqlite.Open(t.Context(), path, old, sqlite.Options{})
	must(err)
	must(db.Write(t.Context(), func(tx *sqlite.Tx) error {
		return errors.Join(
			tx.Exec(`INSERT INTO sources VALUES (1, x'00', x'00')`),
			tx.Exec(`INSERT INTO attempts (created_at, owner_id, problem, name, language, source_id, judgement) VALUES (0, 0, 'a', 'a.c', 'C', 1, 1)`),
			tx.Exec(`INSERT INTO attempt_judgements VALUES (1, 1, 0, 3, 'wrong-answer', ?), (1, 2, 0, 4, 'judge-error', '{}')`,
				`{"tests":[{"message":"The problem's validator says: expected \"7\""}]}`))
	}))
	must(db.Close())

	db, err = sqlite.Open(t.Context(), path, migrations.Files, sqlite.Options{})
	must(err)
	defer db.Close()
	a, err := attemptdb.New(db).Find(t.Context(), 1)
	must(err)
	report, err := attemptdb.New(db).Report(t.Context(), a)
	must(err)
	if test := report.Tests[0]; a.Version != 3 || !a.RejudgeFailed || strings.Contains(test.Message, "7") || test.JudgeMessage != `expected "7"` {
		t.Errorf("%+v, %+v", a, test)
	}
}
