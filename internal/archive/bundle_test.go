package archive

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/testing/pack"
	"github.com/contestarchive/contest-archive/internal/transfer"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

func emptyArchive(t testing.TB) *Archive {
	t.Helper()
	a, err := Open(t.Context(), filepath.Join(t.TempDir(), "archive.db"), solvers.All(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { a.Close() })
	return a
}

func exported(t *testing.T, a *Archive, name string) []byte {
	t.Helper()
	format, _ := transfer.FindExportFormat(name)
	var out bytes.Buffer
	if err := a.Transfer.Export(t.Context(), &out, format, submissiondb.Filter{}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func imported(t *testing.T, a *Archive, bundle []byte) (done transfer.Imported, err error) {
	err = a.Transfer.Import(t.Context(), bytes.NewReader(bundle), func(sofar transfer.Imported) { done = sofar })
	return done, err
}

func unzipped(t *testing.T, packed []byte) string {
	t.Helper()
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// livedIn returns an archive with one of everything that a bundle carries.
func livedIn(t *testing.T) *Archive {
	t.Helper()
	a, ctx := emptyArchive(t), t.Context()
	check := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	flood, slither := a.Puzzles[0], a.Puzzles[1]
	input := []byte(flood.Describe().SampleInput)
	for _, u := range []submission.Upload{
		{Name: `Zoë, "李"`, Input: input, Answer: []byte{}, Submitter: "Zoë", Tags: []string{"a,b"}, Note: "two\nlines"},
		{Input: []byte(slither.Describe().SampleInput), Strict: true},
		{Problem: "floodit", Input: []byte("\xff\xfe1\x00")},
		{Problem: "floodit", Input: []byte("1 1 1")},
		{Input: input},
	} {
		check(a.Judge.Submit(ctx, account.Keeper, u))
	}
	check(nil, a.Submissions.SetHidden(ctx, account.Keeper, []int64{2}, true))

	first, err := a.Submissions.Case(ctx, 1, 1, 0)
	check(nil, err)
	check(a.Boards.SaveGame(ctx, account.Keeper, first.Board, "Ana", first.Trace))
	finding, err := first.Board.Case.(puzzle.Searcher).Search(ctx, puzzle.SearchOptions{Explain: true})
	check(nil, err)
	check(nil, a.Searches.Restore(ctx, first.Board, nil, finding))
	judgement := submissiondb.Judgement{Result: first.Submission.Result, Answer: first.Submission.Answer}
	judgement.Cases, err = a.db.Cases(ctx, submissiondb.CaseQuery{Result: judgement.ID, Limit: -1, WithText: true})
	check(nil, err)
	judgement.Version++
	check(nil, a.db.AppendJudgement(ctx, first.Submission, judgement))
	return a
}

func TestABundleRestoresEverythingOnce(t *testing.T) {
	old, fresh := livedIn(t), emptyArchive(t)
	bundle := exported(t, old, "bundle")
	for _, want := range []transfer.Imported{{Added: 5, Games: 1}, {Known: 5, Games: 1}} {
		if done, err := imported(t, fresh, bundle); done != want || err != nil {
			t.Fatalf("imported %+v, %v; want %+v", done, err, want)
		}
		if before, after := unzipped(t, bundle), unzipped(t, exported(t, fresh, "bundle")); before != after {
			t.Errorf("before:\n%s\nafter:\n%s", before, after)
		}
		before, after := exported(t, old, "jsonl"), exported(t, fresh, "jsonl")
		if !bytes.Equal(before, after) || !bytes.Contains(after, []byte(`"proved":true`)) {
			t.Errorf("before:\n%s\nafter:\n%s", before, after)
		}
	}
	if done, err := imported(t, old, bundle); done.Added != 0 || err != nil {
		t.Errorf("its own archive imported %+v, %v", done, err)
	}
}

// People keep bundles, so testdata has one of each format, which is never
// written again.
func TestEveryBundleFormatIsRead(t *testing.T) {
	for _, name := range []string{"format-1.bundle", "format-2.bundle"} {
		bundle, a := must(os.ReadFile(filepath.Join("testdata", name))), emptyArchive(t)
		if done, err := imported(t, a, bundle); done != (transfer.Imported{Added: 5, Games: 1}) || err != nil {
			t.Fatalf("imported %+v, %v", done, err)
		}
		first, err := a.Submissions.Case(t.Context(), 1, 1, 1)
		if err != nil || first.Submission.Name != `Zoë, "李"` || puzzle.FormatMoves(first.Trace) != "343212351463" || !first.Best.Proved {
			t.Errorf("the first case is %+v, %v", first, err)
		}
	}
}

func packedFormat1() []byte { return pack.Gzip(must(os.ReadFile("testdata/format-1.bundle"))) }

// The first time of a bundle is a submission's, and the last is a judgement's.
var (
	firstTime = regexp.MustCompile(`(?s)^(.*?"created_at":")[^"]*`)
	lastTime  = regexp.MustCompile(`(?s)^(.*"created_at":")[^"]*`)
)

func TestABadBundleIsNamed(t *testing.T) {
	packed := packedFormat1() // it has no digest to give edits away
	text := unzipped(t, packed)
	lines := strings.SplitAfter(text, "\n")
	flipped := bytes.Clone(packed)
	flipped[len(flipped)-6]++
	for _, c := range []struct{ bundle, message string }{
		{"", "not a bundle"},
		{"1\n1\n1\n", "not a bundle"},
		{string(packed[:len(packed)-40]), "cut short"},
		{string(flipped), "damaged at its end"},
		{strings.Join(lines[:3], ""), "cut short"},
		{lines[0] + strings.Join(lines[2:], ""), "damaged after submission 4"},
		{strings.Replace(text, `"version":1`, `"version":99`, 1), "newer version"},
		{strings.Replace(text, `"floodit"`, `"chess"`, 1), `no problem "chess"`},
		{strings.Replace(text, `"board":"6\n`, `"board":"7\n`, 1), "case 1"},
		{strings.Replace(text, `"moves":"AwQD`, `"moves":"AQEB`, 1), "not finished"},
		{firstTime.ReplaceAllString(text, `${1}9999-12-31T23:59:59.999999-12:00`), "is impossible"},
		{lastTime.ReplaceAllString(text, `${1}1969-12-31T00:00:00Z`), "is impossible"},
		{strings.Replace(unzipped(t, exported(t, livedIn(t), "bundle")), "Ana", "Ann", 1), "damaged or was edited"},
	} {
		if _, err := imported(t, emptyArchive(t), []byte(c.bundle)); errs.KindOf(err) != errs.Invalid || !strings.Contains(err.Error(), c.message) {
			t.Errorf("got %v, want %q", err, c.message)
		}
	}
	resaved := "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") + "\r\n"
	if done, err := imported(t, emptyArchive(t), []byte(resaved)); done.Added != 5 || err != nil {
		t.Errorf("an unpacked bundle imported %+v, %v", done, err)
	}
}

func TestABoundThatASavedGameBeatsIsRefused(t *testing.T) {
	a, ctx := emptyArchive(t), t.Context()
	s := must(a.Judge.Submit(ctx, account.Keeper, submission.Upload{Input: []byte(a.Puzzles[0].Describe().SampleInput)}))
	c := must(a.Submissions.Case(ctx, s.ID, 1, 0))
	must(a.Boards.SaveGame(ctx, account.Keeper, c.Board, "Ana", must(puzzle.ParseMoves("343423165"))))
	greedy := puzzle.BestGame{Moves: []int{3, 4, 3, 2, 1, 2, 3, 5, 1, 4, 6, 3}, LowerBound: 12, Optimal: true}
	if err := a.Searches.Restore(ctx, c.Board, nil, puzzle.Finding{BestGame: &greedy}); errs.KindOf(err) != errs.Invalid {
		t.Errorf("got %v", err)
	}
}
