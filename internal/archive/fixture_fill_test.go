package archive

import (
	"bytes"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// retriedUpload is every fixture's first submission.
var retriedUpload = submission.Upload{Problem: "floodit", Name: "retried.in", Input: []byte("2\n1\n1\n2\n12\n34\n"), Key: "a key"}

// fillFixture puts something in every table, through the use cases, and returns
// the secrets that describeArchive takes.
func fillFixture(t *testing.T, a *Archive) []string {
	ctx, accounts := t.Context(), a.Accounts
	coach := account.ActorOf(must(accounts.Add(ctx, account.Keeper, "Coach", fixturePassword, true)))
	ana := account.ActorOf(must(accounts.Add(ctx, coach, "Ana", fixturePassword, false)))
	mustDo(accounts.SetDisabled(ctx, coach, must(accounts.Add(ctx, coach, "Left", fixturePassword, false)).ID, true))

	must(a.Submissions.Submit(ctx, account.Keeper, retriedUpload))
	flood, slither := a.Puzzles[0].Describe(), a.Puzzles[1].Describe()
	for _, u := range []submission.Upload{
		{Name: "Straße 李.in", Input: []byte(flood.SampleInput), Answer: []byte("12\n"), Note: "two\nlines", Tags: []string{"week 3, ties"}},
		{Name: "erased.in", Input: []byte("1\n2\n11\n12\n")},
		{Name: "loops.in", Input: []byte(slither.SampleInput), Answer: []byte(slither.SampleOutput), Strict: true},
		{Name: "malformed.in", Problem: "floodit", Input: []byte("1\n2\n1?\n\xff")},
		{Name: "in two pieces.in", Input: append([]byte("1\r\n1\r\n1\r\n"), bytes.Repeat([]byte(" "), 300_000)...)},
		{Name: "game id", Problem: "floodit", Input: []byte("2x2:0123,3"), Format: "tatham"},
	} {
		must(a.Submissions.Submit(ctx, ana, u))
	}
	mustDo(a.Submissions.Erase(ctx, coach, 3))
	mustDo(a.Submissions.SetHidden(ctx, ana, []int64{6}, true))
	mustDo(a.Submissions.SetTags(ctx, ana, 4, []string{"week 3"}))
	mustDo(a.Submissions.Rejudge(ctx, submissiondb.Filter{IDs: []int64{1, 5}}, false, func(submission.Rejudged) {}))

	game, loop := must(a.Submissions.Case(ctx, 2, 1, 0)), must(a.Submissions.Case(ctx, 4, 2, 0))
	must(a.Boards.SaveGame(ctx, ana, game.Board, "", game.Trace))
	for _, board := range []board.Board{game.Board, loop.Board} {
		mustDo(a.Searches.Restore(ctx, board, nil, must(board.Case.(puzzle.Searcher).Search(ctx, puzzle.SearchOptions{Explain: true}))))
	}
	mustDo(a.Searches.StartAll(ctx, game.Submission))
	mustDo(a.Searches.Cancel(ctx, must(a.Submissions.Case(ctx, 2, 4, 0)).BoardID, 0))

	fillBatch(t, a, ana)
	fillFeatures(t, a, coach, ana)
	must(a.Submissions.Submit(ctx, ana, submission.Upload{Name: "blank.in", Input: []byte("1\n1 1\n#.#\n.3.\n#.#\n")}))

	return []string{
		must(accounts.NewToken(ctx, ana, "laptop", 30)),
		must(accounts.SignIn(ctx, "Coach", fixturePassword, "a browser")),
		must(accounts.Invite(ctx, coach, account.Offer{Label: "new students", Places: 20, Days: 7})),
	}
}
