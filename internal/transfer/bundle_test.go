package transfer_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/archive/archivetest"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/testing/pack"
	"github.com/contestarchive/contest-archive/internal/transfer"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

type laterSolver struct{ puzzle.Problem }

func (p laterSolver) Describe() puzzle.Description {
	d := p.Problem.Describe()
	d.Version++
	return d
}

// livedIn returns an archive with one of everything that a bundle carries.
func livedIn(t *testing.T) *archive.Archive {
	t.Helper()
	path := filepath.Join(t.TempDir(), "archive.db")
	a, ctx := archivetest.Open(t, path), t.Context()
	flood, slither := a.Puzzles[0], a.Puzzles[1]
	input := []byte(flood.Describe().SampleInput)
	for _, u := range []submission.Upload{
		{Name: `Zoë, "李"`, Input: input, Answer: []byte{}, Submitter: "Zoë", Tags: []string{"a,b"}, Note: "two\nlines"},
		{Input: []byte(slither.Describe().SampleInput), Strict: true},
		{Problem: "floodit", Input: []byte("\xff\xfe1\x00")},
		{Problem: "floodit", Input: []byte("1 1 1")},
		{Input: input},
	} {
		archivetest.Must(a.Submissions.Submit(ctx, account.Keeper, u))
	}
	archivetest.MustDo(a.Submissions.SetHidden(ctx, account.Keeper, []int64{2}, true))

	first, err := a.Submissions.Case(ctx, 1, 1, 0)
	archivetest.MustDo(err)
	archivetest.Must(a.Boards.SaveGame(ctx, account.Keeper, first.Board, "Ana", first.Trace))
	finding, err := first.Board.Case.(puzzle.Searcher).Search(ctx, puzzle.SearchOptions{Explain: true})
	archivetest.MustDo(err)
	archivetest.MustDo(a.Searches.Restore(ctx, first.Board, nil, finding))

	// A later solver judges the first again.
	later := archivetest.Must(archive.Open(ctx, path, puzzle.Problems{laterSolver{flood}}, archive.Options{}))
	defer later.Close()
	archivetest.MustDo(later.Submissions.Rejudge(ctx, submissiondb.Filter{IDs: []int64{1}}, false, func(submission.Rejudged) {}))
	return a
}

func TestABundleRestoresEverythingOnce(t *testing.T) {
	old, fresh := livedIn(t), archivetest.New(t)
	bundle := archivetest.Export(t, old, "bundle")
	for _, want := range []transfer.Imported{{Added: 5, Games: 1}, {Known: 5, Games: 1}} {
		if done, err := archivetest.Import(t, fresh, bundle); done != want || err != nil {
			t.Fatalf("imported %+v, %v; want %+v", done, err, want)
		}
		if before, after := unzipped(bundle), unzipped(archivetest.Export(t, fresh, "bundle")); before != after {
			t.Errorf("before:\n%s\nafter:\n%s", before, after)
		}
		before, after := archivetest.Export(t, old, "jsonl"), archivetest.Export(t, fresh, "jsonl")
		if !bytes.Equal(before, after) || !bytes.Contains(after, []byte(`"proved":true`)) {
			t.Errorf("before:\n%s\nafter:\n%s", before, after)
		}
	}
	if done, err := archivetest.Import(t, old, bundle); done.Added != 0 || err != nil {
		t.Errorf("its own archive imported %+v, %v", done, err)
	}
}

// People keep bundles, so testdata has one of each format, which is never
// written again.
func TestEveryBundleFormatIsRead(t *testing.T) {
	for _, name := range []string{"format-1.bundle", "format-2.bundle"} {
		bundle, a := archivetest.Must(os.ReadFile(filepath.Join("testdata", name))), archivetest.New(t)
		if done, err := archivetest.Import(t, a, bundle); done != (transfer.Imported{Added: 5, Games: 1}) || err != nil {
			t.Fatalf("imported %+v, %v", done, err)
		}
		first, err := a.Submissions.Case(t.Context(), 1, 1, 1)
		if err != nil || first.Submission.Name != `Zoë, "李"` || puzzle.FormatMoves(first.Trace) != "343212351463" || !first.Best.Proved {
			t.Errorf("the first case is %+v, %v", first, err)
		}
	}
}

func packedFormat1() []byte {
	return pack.Gzip(archivetest.Must(os.ReadFile("testdata/format-1.bundle")))
}

// The first time of a bundle is a submission's, and the last is a judgement's.
var (
	firstTime = regexp.MustCompile(`(?s)^(.*?"created_at":")[^"]*`)
	lastTime  = regexp.MustCompile(`(?s)^(.*"created_at":")[^"]*`)
)

func TestABadBundleIsNamed(t *testing.T) {
	packed := packedFormat1() // it has no digest to give edits away
	text := unzipped(packed)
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
		{strings.Replace(unzipped(archivetest.Export(t, livedIn(t), "bundle")), "Ana", "Ann", 1), "damaged or was edited"},
	} {
		if _, err := archivetest.Import(t, archivetest.New(t), []byte(c.bundle)); errs.KindOf(err) != errs.Invalid || !strings.Contains(err.Error(), c.message) {
			t.Errorf("got %v, want %q", err, c.message)
		}
	}
	resaved := "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") + "\r\n"
	if done, err := archivetest.Import(t, archivetest.New(t), []byte(resaved)); done.Added != 5 || err != nil {
		t.Errorf("an unpacked bundle imported %+v, %v", done, err)
	}
}

func TestABoundThatASavedGameBeatsIsRefused(t *testing.T) {
	a, ctx := archivetest.New(t), t.Context()
	s := archivetest.Must(a.Submissions.Submit(ctx, account.Keeper, submission.Upload{Input: []byte(a.Puzzles[0].Describe().SampleInput)}))
	c := archivetest.Must(a.Submissions.Case(ctx, s.ID, 1, 0))
	archivetest.Must(a.Boards.SaveGame(ctx, account.Keeper, c.Board, "Ana", archivetest.Must(puzzle.ParseMoves("343423165"))))
	greedy := puzzle.BestGame{Moves: []int{3, 4, 3, 2, 1, 2, 3, 5, 1, 4, 6, 3}, LowerBound: 12, Optimal: true}
	if err := a.Searches.Restore(ctx, c.Board, nil, puzzle.Finding{BestGame: &greedy}); errs.KindOf(err) != errs.Invalid {
		t.Errorf("got %v", err)
	}
}

func unzipped(packed []byte) string { return string(pack.Gunzip(packed)) }
