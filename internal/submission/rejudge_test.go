package submission_test

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/archive/archivetest"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// A faultyProblem is an older solver, which wasted a move at the start of each
// game and refused boards of one tile.
type faultyProblem struct{ puzzle.Problem }

func (p faultyProblem) Describe() puzzle.Description {
	d := p.Problem.Describe()
	d.Version--
	return d
}

func (p faultyProblem) ReadCase(r *puzzle.Reader) (puzzle.Case, error) {
	c, err := p.Problem.ReadCase(r)
	if err == nil && c.Judge().Width == 1 {
		return nil, &puzzle.InputError{Line: 2, Column: 1}
	}
	return faultyCase{c}, err
}

type faultyCase struct{ puzzle.Case }

func (c faultyCase) Judge() puzzle.Judgement {
	j := c.Case.Judge()
	j.Trace, j.Output = append([]byte{6}, j.Trace...), "wrong\n"
	return j
}

func rejudgeAll(t *testing.T, a *archive.Archive, f submissiondb.Filter, dryRun bool) (changed []submission.Rejudged) {
	archivetest.MustDo(a.Submissions.Rejudge(t.Context(), f, dryRun, func(r submission.Rejudged) {
		if archivetest.MustDo(r.Err); r.Changed() {
			changed = append(changed, r)
		}
	}))
	return changed
}

func TestRejudgeAfterASolverWasFixed(t *testing.T) {
	ctx, path, today := t.Context(), filepath.Join(t.TempDir(), "archive.db"), solvers.All()
	old := archivetest.Must(archive.Open(ctx, path, puzzle.Problems{faultyProblem{today[0]}, today[1]}, archive.Options{}))
	archivetest.Must(old.Submissions.Submit(ctx, account.Keeper, submission.Upload{Problem: "floodit", Input: []byte("1\n2\n12\n22\n"), Answer: []byte("1\n0 1 0 0 0 0\n")}))
	archivetest.Must(old.Submissions.Submit(ctx, account.Keeper, submission.Upload{Problem: "floodit", Input: []byte("1\n1\n1\n")}))
	archivetest.Must(old.Submissions.Submit(ctx, account.Keeper, submission.Upload{Problem: "slitherlink", Input: []byte(today[1].Describe().SampleInput)}))
	archivetest.MustDo(old.Close())
	a := archivetest.Open(t, path)

	for i, dryRun := range []bool{true, false} {
		if n := archivetest.Verify(t, a).Judgements; n != 3 {
			t.Fatalf("%d judgements before rejudge %d", n, i)
		}
		changed := rejudgeAll(t, a, submissiondb.Filter{}, dryRun)
		if len(changed) != 2 || changed[0].Submission.Result.Verdict != puzzle.Malformed || changed[0].Verdict != puzzle.Solved ||
			changed[1].Submission.Answer != submissiondb.WrongAnswer || changed[1].Answer != submissiondb.Accepted || changed[1].ChangedCases != 1 {
			t.Fatalf("changed %+v", changed)
		}
	}
	if changed := rejudgeAll(t, a, submissiondb.Filter{}, false); len(changed) > 0 {
		t.Errorf("the second rejudge changed %+v", changed)
	}

	if n := archivetest.Verify(t, a).Judgements; n != 9 {
		t.Errorf("%d judgements after two rejudges of three submissions", n)
	}
	for judgement, want := range [][]byte{0: {2}, 1: {6, 2}, 2: {2}, 3: {2}} {
		c := archivetest.Must(a.Submissions.Case(ctx, 1, 1, judgement))
		if !slices.Equal(c.Trace, want) || !archivetest.Must(c.Board.Replay(c.Trace)).Finished {
			t.Errorf("judgement %d replays %v, want %v", judgement, c.Trace, want)
		}
	}
	if found := archivetest.Must(a.History.List(ctx, submissiondb.Filter{Answer: submissiondb.Accepted}, paging.Request{Limit: 10})).Rows; len(found) != 1 {
		t.Errorf("the history has %d accepted", len(found))
	}
}

func TestRejudgeWhileThingsChange(t *testing.T) {
	a := archivetest.New(t)
	const count = 3 * 32
	for range count {
		archivetest.Must(a.Submissions.Submit(t.Context(), account.Keeper, submission.Upload{Problem: "floodit", Input: []byte("1\n1\n1\n")}))
	}
	reported := 0
	archivetest.MustDo(a.Submissions.Rejudge(t.Context(), submissiondb.Filter{}, false, func(submission.Rejudged) {
		if reported++; reported == 1 {
			archivetest.MustDo(a.Submissions.Erase(t.Context(), account.Keeper, 1))
		}
	}))
	if n := archivetest.Verify(t, a); n.Judgements != 2*(count-1) {
		t.Errorf("%d judgements, with one submission erased meanwhile", n.Judgements)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := a.Submissions.Rejudge(ctx, submissiondb.Filter{}, false, func(submission.Rejudged) {}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled rejudge gave %v", err)
	}
}
