package catalog

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/problem/statement"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// large has a test that takes more than one transaction to store.
func large() files {
	return icpctest.Sum().With(files{"data/secret/long.in": strings.Repeat("1234567\n", 300_000), "data/secret/long.ans": ""})
}

func TestEveryVersionComesBackWhole(t *testing.T) {
	f := newFixture(t)
	versions := []files{large(), large().With(files{"data/secret/big.ans": "0\n"})}
	equal(t, "first", f.add("sum", versions[0], AddOptions{})[0].Status, problemdb.Added)
	stored := f.count("package_files")
	equal(t, "again", f.add("sum", versions[0].With(files{"TODO": ""}), AddOptions{})[0].Status, problemdb.Unchanged)
	equal(t, "files after adding again", f.count("package_files"), stored)
	equal(t, "changed", f.add("sum", versions[1], AddOptions{})[0].Status, problemdb.Updated)
	equal(t, "files after a change: the answer and the package's JSON", f.count("package_files"), stored+2)

	for i, want := range versions {
		pkg, opener, err := f.Package(t.Context(), admin, "sum", i+1)
		check(t, err)
		for _, test := range pkg.Tests {
			for _, file := range []problem.File{test.Input, test.Answer} {
				data, err := problem.ReadFile(t.Context(), opener, file)
				check(t, err)
				if string(data) != want[file.Path] {
					t.Errorf("version %d: %s differs", i+1, file.Path)
				}
			}
		}
	}
	equal(t, "faults", f.faults(), nil)
	equal(t, "additions left", f.count("additions"), 0)
}

func TestContestWithRefusals(t *testing.T) {
	f, sum := newFixture(t), icpctest.Sum()
	f.add("taken", sum.With(files{"problem.yaml": "name: Other\nsource: Elsewhere"}), AddOptions{})
	contest := sum.Under("a/sum").With(sum.Under("b/sum")).With(sum.Under("floodit")).With(sum.Under("taken")).
		With(sum.With(files{"problem.yaml": "validation: custom interactive"}).Under("guess"))
	outcomes := f.add("cup", contest, AddOptions{})
	equal(t, "the usable one", outcomes[0].Status, problemdb.Added)
	for i, want := range []string{"belongs to cup/a/sum", "a built-in problem", "checker, which is missing", "Other (Elsewhere)"} {
		if o := outcomes[i+1]; o.Status != problemdb.Refused || !strings.Contains(o.Reason, want) {
			t.Errorf("got %+v, want %q", o, want)
		}
	}
	equal(t, "with a prefix", f.add("floodit", sum, AddOptions{Prefix: "RM13"})[0].Problem.Slug, "rm13-floodit")
}

func TestDefaultTimeLimitIsKept(t *testing.T) {
	f, bare := newFixture(t), icpctest.Sum().Without(".timelimit")
	f.add("sum", bare, AddOptions{TimeLimit: 7 * time.Second})
	again := f.add("sum", bare, AddOptions{})[0]
	equal(t, "again", []any{again.Status, again.Problem.TimeLimit}, []any{problemdb.Unchanged, 7 * time.Second})
	equal(t, "with another", f.add("sum", bare, AddOptions{TimeLimit: time.Second})[0].Status, problemdb.Updated)
}

func TestAddingAgainWithPandocConvertsTheStatement(t *testing.T) {
	if statement.FindTools().Pandoc == "" && os.Getenv("CI") == "" {
		t.Skip("pandoc is not installed")
	}
	f := newFixture(t)
	f.add("sum", icpctest.Sum(), AddOptions{})
	f.tools = statement.FindTools
	again := f.add("sum", icpctest.Sum(), AddOptions{})[0]
	equal(t, "with pandoc", []any{again.Status, again.Problem.Version}, []any{problemdb.Converted, 1})
	page, _, err := f.Page(t.Context(), student, "sum")
	check(t, err)
	equal(t, "has MathML", strings.Contains(page.Statements[0].Parts[0].HTML, "<math>"), true)
	equal(t, "once more", f.add("sum", icpctest.Sum(), AddOptions{})[0].Status, problemdb.Unchanged)
}

func TestInterruptedAdditionLeavesNothing(t *testing.T) {
	f := newFixture(t)
	source := f.open(large().Under("a").With(icpctest.Sum().Under("b")).Dir(t, "cup"))
	ctx, cancel := context.WithCancel(t.Context())
	killed := filepath.Join(t.TempDir(), "killed.db")
	_, err := f.Add(ctx, admin, AddOptions{Progress: func(done, _ int) {
		if done == 1 { // a copy made now is what a kill would leave
			check(t, sqlite.Backup(ctx, f.path, killed))
			cancel()
		}
	}}, source)
	equal(t, "cancelled", errors.Is(err, context.Canceled), true)
	equal(t, "rows", f.count("problems")+f.count("package_files")+f.count("secret_chunks")+f.count("additions"), 0)

	f = openFixture(t, killed)
	equal(t, "after a kill: has files", f.count("package_files") > 0, true)
	equal(t, "after a kill: problems", f.count("problems"), 0)
	equal(t, "after a kill: faults", f.faults(), nil)
	f.ahead = time.Hour
	check(t, f.DiscardAbandoned(t.Context()))
	equal(t, "left over", f.count("package_files")+f.count("secret_chunks")+f.count("additions"), 0)
	equal(t, "faults", f.faults(), nil)
}

func TestAddingTwiceAtOnce(t *testing.T) {
	f := newFixture(t)
	source := f.open(large().Dir(t, "sum"))
	var group errgroup.Group
	for range 3 {
		group.Go(func() error {
			_, err := f.Add(t.Context(), admin, AddOptions{}, source)
			return err
		})
	}
	check(t, group.Wait())
	equal(t, "versions", f.count("problem_versions"), 1)
	equal(t, "files stored twice", f.count("(SELECT 1 FROM package_files GROUP BY hash HAVING count(*) > 1)"), 0)
	equal(t, "faults", f.faults(), nil)
}

func TestSecretsAreForAdmins(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	f.add("sum", icpctest.Sum().With(files{"attachments/tool.py": "public"}), AddOptions{})
	equal(t, "secrets among the public files", f.count("public_chunks WHERE instr(CAST(data AS TEXT), '"+icpctest.Secret+"')"), 0)
	pkg, _, err := f.Package(ctx, admin, "sum", 0)
	check(t, err)
	_, public, err := f.Page(ctx, student, "sum")
	check(t, err)
	if _, err := public.Open(ctx, pkg.Tests[1].Input); err == nil {
		t.Error("a page's Opener opened a secret test")
	}
	_, _, packageErr := f.Package(ctx, student, "sum", 0)
	_, addErr := f.Add(ctx, student, AddOptions{})
	_, hideErr := f.SetHidden(ctx, student, "sum", true)
	for _, err := range []error{packageErr, addErr, hideErr} {
		equal(t, "kind", errs.KindOf(err), errs.Forbidden)
	}

	_, _, err = f.OpenFile(ctx, student, "sum", "attachments/tool.py")
	check(t, err)
	_, err = f.SetHidden(ctx, admin, "sum", true)
	check(t, err)
	_, _, err = f.OpenFile(ctx, student, "sum", "attachments/tool.py")
	equal(t, "a hidden problem's file", err.Error(), `there is no problem "sum"`)
	equal(t, "hidden after a change", f.add("sum", icpctest.Sum(), AddOptions{})[0].Problem.Hidden, true)
}

func TestVerifyFindsDamage(t *testing.T) {
	for damage, want := range map[string]string{
		`UPDATE secret_chunks SET data = CAST('7654321 1' || char(10) AS BLOB) WHERE length(data) = 10`: `version 1 of sum has lost "data/secret/big.in"`,
		`DELETE FROM public_chunks WHERE length(data) = 4`:                                              `the page of version 1 of sum has lost "samples/1.in"`,
		`DELETE FROM secret_chunks`:    "version 1 of sum cannot be read",
		`DELETE FROM problem_versions`: "sum has lost a version",
	} {
		f := newFixture(t)
		f.add("sum", icpctest.Sum(), AddOptions{})
		check(t, f.db.Write(t.Context(), func(tx *sqlite.Tx) error { return tx.Exec(damage) }))
		if faults := strings.Join(f.faults(), "\n"); !strings.Contains(faults, want) {
			t.Errorf("%s: got %q, want %q", damage, faults, want)
		}
	}
}

func TestOnlyTheSameProblemReplacesAProblem(t *testing.T) {
	sum := icpctest.Sum()
	renamed, answers := files{"problem.yaml": "name: Other\nsource: Spring Cup"}, files{"data/sample/1.ans": "2\n", "data/secret/big.ans": "0\n"}
	inputs, statement := files{"data/sample/1.in": "5\n", "data/secret/big.in": "6\n"}, files{"problem_statement/problem.en.tex": "Multiply."}
	untitled, known := sum.With(files{"problem.yaml": ""}).Without("problem_statement"), sum.With(files{"problem.yaml": "uuid: 5ca6ba5b-36d5-4eff-8aa7-d967cbc4375e"})
	for name, c := range map[string]struct {
		old, fresh files
		want       problemdb.Status
	}{
		"renamed":                    {sum, sum.With(renamed), problemdb.Updated},
		"every answer mended":        {sum, sum.With(answers), problemdb.Updated},
		"new tests under one uuid":   {known, known.With(inputs), problemdb.Updated},
		"another title and answers":  {sum, sum.With(renamed).With(answers), problemdb.Refused},
		"only the title is the same": {sum, sum.With(inputs).With(statement), problemdb.Refused},
		"another task, same inputs":  {sum, sum.With(answers).With(statement), problemdb.Refused},
		"neither has a title":        {untitled, untitled.With(inputs), problemdb.Refused},
	} {
		f := newFixture(t)
		f.add("a", c.old, AddOptions{})
		o := f.add("a", c.fresh, AddOptions{})[0]
		equal(t, name, []any{o.Status, strings.Contains(o.Reason, "--prefix")}, []any{c.want, c.want == problemdb.Refused})
	}
}

func TestTheFirstDerivedTimeLimitStaysWithItsVersion(t *testing.T) {
	f, ctx, bare := newFixture(t), t.Context(), icpctest.Sum().Without(".timelimit")
	f.add("sum", bare, AddOptions{})
	check(t, f.KeepTimeLimit(ctx, "sum", 1, problemdb.TimeLimit{Time: 3 * time.Second, Basis: "first"}))
	check(t, f.KeepTimeLimit(ctx, "sum", 1, problemdb.TimeLimit{Time: 4 * time.Second, Basis: "second"}))
	again := f.add("sum", bare, AddOptions{})[0]
	equal(t, "added again", []any{again.Status, again.Problem.TimeLimit}, []any{problemdb.Unchanged, 3 * time.Second})
	page, _, err := f.Page(ctx, student, "sum")
	check(t, err)
	equal(t, "on its page", []any{page.Limits.Time, page.Limits.TimeOrigin()}, []any{3 * time.Second, "first"})

	f.add("sum", bare.With(files{"data/secret/big.ans": "0\n"}), AddOptions{})
	for version, needs := range map[int]bool{1: false, 2: true} {
		pkg, _, err := f.Package(ctx, admin, "sum", version)
		check(t, err)
		equal(t, "needs a time limit", pkg.Limits.NeedsTime(), needs)
	}
}

func TestIncludedFilesAreSaidToBeReadable(t *testing.T) {
	notes := newFixture(t).add("sum", icpctest.Sum().With(files{"include/cpp/grader.cpp": "int main() {}"}), AddOptions{})[0].Notes
	equal(t, "noted", strings.Contains(strings.Join(notes, " "), "can read and print them"), true)
}

func TestSummaryGivesEachWarningOnce(t *testing.T) {
	mute := icpctest.Sum().Without("problem_statement").With(files{"TODO": ""})
	contest := mute.Under("a").With(mute.Under("b")).With(files{"c/problem.yaml": ""})
	equal(t, "summary", Summarise(newFixture(t).add("cup", contest, AddOptions{})), problemdb.Summary{
		Counts:   "2 added, 1 refused; 2 need attention",
		Warnings: []problemdb.Warning{{Text: "It has no statement.", Slugs: []string{"a", "b"}}},
	})
}
