package archive

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"database/sql"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/testing/pack"
	"github.com/contestarchive/contest-archive/migrations"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/store/accountdb"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// Each released format has a database in testdata, with a text that says what the
// use cases found in it then. Neither changes after the release.
var writeFixture = flag.Bool("write-fixture", false, "write the database fixture of the current format")

// fixtureTime is the clock of the fixtures, so that nothing in them expires.
var fixtureTime = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

const fixturePassword = "a password for a fixture"

// must turns a failure into a panic, which keeps the long walks here readable.
func must[T any](value T, err error) T {
	mustDo(err)
	return value
}

func mustDo(err error) {
	if err != nil {
		panic(err)
	}
}

func openAtFixtureTime(t *testing.T, path string) *Archive {
	a := must(Open(t.Context(), path, solvers.All(), Options{Now: func() time.Time { return fixtureTime }}))
	t.Cleanup(func() { mustDo(a.Close()) })
	return a
}

func TestEveryReleasedDatabaseOpensWhole(t *testing.T) {
	current := filepath.Join("testdata", fmt.Sprint("format-", len(must(fs.Glob(migrations.Files, "*.sql")))))
	if *writeFixture {
		makeFixture(t, current)
	}
	if _, err := os.Stat(current + ".db.gz"); err != nil {
		t.Errorf("the current format has no fixture: run this test with -write-fixture")
	}
	for _, packed := range must(filepath.Glob(filepath.Join("testdata", "format-*.db.gz"))) {
		t.Run(filepath.Base(packed), func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "archive.db")
			mustDo(os.WriteFile(path, pack.Gunzip(must(os.ReadFile(packed))), 0o600))
			a := openAtFixtureTime(t, path)
			verifyWhole(t, a)

			secrets, want, _ := strings.Cut(string(must(os.ReadFile(strings.TrimSuffix(packed, ".db.gz")+".txt"))), "\n")
			if got := describeArchive(t, a, strings.Fields(secrets)); got != want {
				t.Errorf("it now holds:\n%s\nand it held:\n%s", got, want)
			}

			// It can be worked on, too.
			must(a.Accounts.SignIn(t.Context(), "Ana", fixturePassword, "a browser"))
			if s := must(a.Submissions.Submit(t.Context(), account.Keeper, retriedUpload)); s.ID != 1 {
				t.Errorf("a retry was stored again, as %d", s.ID)
			}
			mustDo(a.Submissions.Rejudge(t.Context(), submissiondb.Filter{}, false, func(r submission.Rejudged) { mustDo(r.Err) }))
			mustDo(a.Submissions.Erase(t.Context(), account.Keeper, 1))
			verifyWhole(t, a)
		})
	}
}

func verifyWhole(t *testing.T, a *Archive) {
	t.Helper()
	fault := func(fault string) { t.Error(fault) }
	must(a.Catalog.Verify(t.Context(), fault))
	must(a.Attempts.Verify(t.Context(), fault))
	must(a.Runs.Verify(t.Context(), fault))
	must(a.Verify(t.Context(), fault, func(int, int) {}))
}

func makeFixture(t *testing.T, name string) {
	path, copied := filepath.Join(t.TempDir(), "archive.db"), filepath.Join(t.TempDir(), "copy.db")
	a := openAtFixtureTime(t, path)
	secrets := fillFixture(t, a)
	must(Backup(t.Context(), path, copied, fixtureTime))

	db := must(sql.Open("sqlite", copied))
	defer db.Close()
	var tables string
	mustDo(db.QueryRow(`SELECT group_concat(name, ' ') FROM pragma_table_list WHERE schema = 'main' AND type = 'table'`).Scan(&tables))
	for table := range strings.FieldsSeq(tables) {
		// A row of additions lasts only while a package is being added.
		if table != "additions" && db.QueryRow(`SELECT 1 FROM `+table).Scan(new(int)) != nil {
			t.Fatalf("the table %s is empty: add to fillFixture and describeArchive", table)
		}
	}

	var packed bytes.Buffer
	w := must(gzip.NewWriterLevel(&packed, gzip.BestCompression))
	must(w.Write(must(os.ReadFile(copied))))
	mustDo(w.Close())
	mustDo(os.WriteFile(name+".db.gz", packed.Bytes(), 0o644))
	mustDo(os.WriteFile(name+".txt", []byte(strings.Join(secrets, " ")+"\n"+describeArchive(t, a, secrets)), 0o644))
}

// describeArchive names each field that it shows, so that a later version may add
// more. The secrets are a token, a session and an invitation.
func describeArchive(t *testing.T, a *Archive, secrets []string) string {
	var text strings.Builder
	ctx, accounts := t.Context(), a.Accounts
	say := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	list := func(f submissiondb.Filter) []submissiondb.Submission {
		return must(a.History.List(ctx, f, paging.Request{Limit: 500})).Rows
	}

	var ids []int64
	for _, s := range list(submissiondb.Filter{Visibility: submissiondb.ShownAndHidden}) {
		ids = append(ids, s.ID)
		say("submission %d at %s: %s %q by %q (%d), note %q, tags %q, hidden %t, strict %t, format %q", s.ID, table.FormatTime(s.CreatedAt),
			s.Problem, s.Name, s.Submitter, s.OwnerID, s.Note, s.Tags, s.Hidden, s.Strict, s.Format)
		say("  uid %x", must(a.db.UID(ctx, s.ID)))
		for _, id := range []int64{s.InputID, s.AnswerID} {
			if id != 0 {
				say("  file %x", sha256.Sum256(must(a.db.ReadFile(ctx, id))))
			}
		}
		for _, j := range must(a.Submissions.Judgements(ctx, s)) {
			say("  judgement %d by version %d: %s, answer %q, %q, notes %q, error %v", j.Number, j.Version, j.Verdict,
				j.Answer, j.Summary, j.Notes, j.Error)
			for n := range j.CaseCount {
				c := must(a.Submissions.Case(ctx, s.ID, n+1, j.Number))
				say("    case %d on board %d, %q: %s %q, trace %d, faults %q", c.Number, c.BoardID, c.Text, c.Verdict, c.Output, c.Trace, c.Faults)
			}
		}
		for _, c := range must(a.Submissions.Cases(ctx, s, 0, 500)) {
			found := must(a.Searches.Search(ctx, c.BoardID, 0))
			say("  board %d: search %s", c.BoardID, found.State)
			if best := found.Finding.BestGame; best != nil {
				say("    best game %d, proved %t", best.Moves, best.Optimal)
			}
			if solutions := found.Finding.Solutions; solutions != nil {
				say("    solutions %q", solutions.Boards)
			}
			for _, g := range must(a.Boards.BestGames(ctx, must(a.Boards.Board(ctx, c.BoardID)), 500)) {
				say("    game %d by %q (%d): %d", g.ID, g.Name, g.OwnerID, g.Moves)
			}
		}
	}
	for _, f := range []submissiondb.Filter{{Text: "STRASSE"}, {Submitter: "ana"}, {Tag: "week 3"}, {Problem: "floodit", Answer: submissiondb.WrongAnswer}} {
		for _, s := range list(f) {
			say("the filter %q finds %d", f.Text+f.Submitter+f.Tag+f.Problem, s.ID)
		}
	}
	for _, slug := range []string{"floodit", "slitherlink"} {
		s := must(a.History.Statistics(ctx, slug, time.UTC))
		say("%s: verdicts %v, tags %v, faults %v, %d people, %d answers, sides %v", slug, s.Verdicts, s.Tags, s.Faults, s.People, s.Answers, s.Sides)
	}
	for _, u := range must(accounts.List(ctx, account.Keeper)) {
		say("user %d %q, admin %t, disabled %t", u.ID, u.Name, u.Admin, u.Disabled)
	}
	for i, kind := range []accountdb.CredentialKind{accountdb.Token, accountdb.Session} {
		c := must(accounts.Check(ctx, kind, secrets[i]))
		say("%s %q of %q, until %s", c.Kind, c.Label, c.User.Name, table.FormatTime(c.ExpiresAt))
	}
	invitation := must(accounts.Invitation(ctx, secrets[2]))
	say("invitation %q for %d", invitation.Label, invitation.Places)
	describeBatch(t, a, say)
	describeFeatures(t, a, ids, say)
	return text.String()
}
