package score_test

import (
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/archive/archivetest"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/score"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/rundb"
)

// An upload's first board is the sample's, on which the best game takes 9 moves and greedy's 12.
const (
	firstBoard   = "1\n6\n123423\n334521\n433123\n543621\n324343\n234156\n"
	greedy, best = "343212351463", "343423165"
)

func upload(name string, e rundb.Entry) score.Upload {
	return score.Upload{Name: name, Problem: "floodit", Input: []byte(firstBoard), Boards: []rundb.Entry{e}}
}

var (
	proved   = rundb.Entry{Game: greedy, BestGame: best, LowerBound: 9}
	unproved = rundb.Entry{Game: greedy, BestGame: greedy, LowerBound: 6}
)

func keep(t *testing.T, a *archive.Archive, u score.Upload) rundb.Run {
	return archivetest.Must(a.Runs.Keep(t.Context(), account.Keeper, u))
}

func TestRunsJoinByTheirBoards(t *testing.T) {
	a := archivetest.New(t)
	for _, test := range []struct {
		input, format string
		submission    int64
	}{
		{firstBoard, "", 1},
		{strings.ReplaceAll(firstBoard, "\n", "\r\n"), "", 1},
		{strings.ReplaceAll(firstBoard, "\n", " "), "contest", 1},
		{"6x6:012312223410322012432510213232123045,12", "tatham", 1},
		{"2" + firstBoard[1:] + firstBoard[2:], "", 2},
		{"2" + firstBoard[1:] + "1\n1\n", "", 3}, // the same first board, and as many
	} {
		u := upload("mine", proved)
		u.Input, u.Format = []byte(test.input), test.format
		u.Boards = append(u.Boards, [][]rundb.Entry{nil, {proved}, {{}}}[test.submission-1]...)
		if r := keep(t, a, u); r.SubmissionID != test.submission {
			t.Errorf("%q joined submission %d, want %d", test.input, r.SubmissionID, test.submission)
		}
	}
}

func TestARunIsShownAgainstAllThatIsKnown(t *testing.T) {
	saveBest := func(a *archive.Archive, c submission.Case) {
		archivetest.Must(a.Boards.SaveGame(t.Context(), account.Keeper, c.Board, "Ana", archivetest.Must(puzzle.ParseMoves(best))))
	}
	for name, test := range map[string]struct {
		learn       func(*archive.Archive, submission.Case)
		bound, best int
	}{
		"nothing":      {func(*archive.Archive, submission.Case) {}, 6, 12},
		"another run":  {func(a *archive.Archive, _ submission.Case) { keep(t, a, upload("other", proved)) }, 9, 9},
		"a saved game": {saveBest, 6, 9},
		"a search": {func(a *archive.Archive, c submission.Case) {
			found := archivetest.Must(c.Board.Case.(puzzle.Searcher).Search(t.Context(), puzzle.SearchOptions{}))
			archivetest.MustDo(a.Searches.Restore(t.Context(), c.Board, nil, found))
		}, 9, 9},
		"a bound that a saved game beats": {func(a *archive.Archive, c submission.Case) {
			keep(t, a, upload("other", rundb.Entry{Game: greedy, BestGame: greedy, LowerBound: 12}))
			saveBest(a, c)
		}, 6, 9},
		"a run from another tile": {func(a *archive.Archive, c submission.Case) {
			game := puzzle.FormatMoves(archivetest.Must(boarddb.Centre.Apply(c.Board.Case)).Judge().Trace)
			u := upload("other", rundb.Entry{Game: game, BestGame: game, LowerBound: len(game)})
			u.Start = "centre"
			keep(t, a, u)
		}, 6, 12},
	} {
		a := archivetest.New(t)
		r := keep(t, a, upload("mine", unproved))
		test.learn(a, archivetest.Must(a.Submissions.Case(t.Context(), r.SubmissionID, 1, 0)))
		if g := archivetest.Must(a.Runs.Game(t.Context(), r, 1)); g.LowerBound != test.bound || len(g.BestGame) != test.best {
			t.Errorf("%s: the best takes %d to %d, want %d to %d", name, g.LowerBound, len(g.BestGame), test.bound, test.best)
		}
		for _, ranked := range archivetest.Must(a.Runs.Ranking(t.Context(), r.SubmissionID, paging.Request{Limit: 9})).Rows {
			if ranked.Start == r.Start && ranked.Gap != len(greedy)-test.bound {
				t.Errorf("%s: run %d has a gap of %d", name, ranked.ID, ranked.Gap)
			}
		}
		archivetest.Verify(t, a)
	}
}

func TestARunWithFalseClaimsIsRefused(t *testing.T) {
	a := archivetest.New(t)
	for want, spoil := range map[string]func(*score.Upload){
		"needs a name":             func(u *score.Upload) { u.Name = " " },
		"2 games for 1 board":      func(u *score.Upload) { u.Boards = append(u.Boards, proved) },
		"do not finish":            func(u *score.Upload) { u.Boards[0].BestGame = "343" },
		"a game of 9 moves exists": func(u *score.Upload) { u.Boards[0] = rundb.Entry{Game: best, BestGame: greedy, LowerBound: 12} },
		"not a colour":             func(u *score.Upload) { u.Boards[0].Game = "3?" },
		"no tile in row 7":         func(u *score.Upload) { u.Start = "7,1" },
	} {
		u := upload("mine", proved)
		spoil(&u)
		if _, err := a.Runs.Keep(t.Context(), account.Keeper, u); errs.KindOf(err) != errs.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if runs := archivetest.Must(a.Runs.Verify(t.Context(), func(string) {})); runs != 0 {
		t.Errorf("%d runs were kept", runs)
	}
}
