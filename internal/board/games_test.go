package board_test

import (
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive/archivetest"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func TestOnlyAFinishedGameWithAFairNameIsSaved(t *testing.T) {
	a, ctx := archivetest.New(t), t.Context()
	for _, input := range []string{"1\n2\n12\n23\n", "1\n1 1\n#.#\n.?.\n#.#\n"} {
		archivetest.Must(a.Submissions.Submit(ctx, account.Keeper, submission.Upload{Input: []byte(input)}))
	}
	for _, test := range []struct {
		board             int64
		name, moves, want string
	}{
		{1, "Ada", "2", "not finished after 1 move"},
		{1, "Ada", "231", "move 3 comes after"},
		{1, "Ada", "7", "the colours are 1 to 6"},
		{1, "Ada", strings.Repeat("4", 20_000) + "23", "past the limit"},
		{1, "\u202e", "23", "needs a name"},
		{1, strings.Repeat("a", 65), "23", "the limit is 64"},
		{1, "Best game", "23", "choose another name"},
		{1, " best  GAME found", "23", "choose another name"},
		{1, "Ｇreedy", "23", "choose another name"},
		{2, "Ada", "23", "not a game"},
	} {
		b := archivetest.Must(a.Boards.Board(ctx, test.board))
		_, err := a.Boards.SaveGame(ctx, account.Keeper, b, test.name, archivetest.Must(puzzle.ParseMoves(test.moves)))
		if errs.KindOf(err) == errs.Internal || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
	if n := archivetest.Verify(t, a).Games; n != 0 {
		t.Errorf("%d games were saved", n)
	}
}
