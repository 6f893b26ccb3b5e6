package archive

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
)

// A RunningSearch is a search that holds one of the workers' jobs.
type RunningSearch struct {
	Board         Board
	Width, Height int   // zero for a problem without a board
	GameID        int64 // the saved game that it reviews, or 0
	GameIsGone    bool  // it reviews a game that is no longer saved
	Best          puzzle.Finding
}

// RunningSearches returns up to limit of the searches that are running, from the
// one that was asked for first.
func (a *Archive) RunningSearches(ctx context.Context, limit int) ([]RunningSearch, error) {
	out := a.searches.outings()
	var running []RunningSearch
	for _, t := range slices.SortedFunc(maps.Keys(out), oldestFirst) {
		if len(running) == limit {
			break
		}
		o := out[t]
		live := a.searches.live(Analysis{ID: o.ID, Attempt: o.Attempt, State: Pending})
		if live.State != Running {
			continue
		}
		board, err := a.parseBoard(o.Board)
		if err != nil {
			continue // its search is about to fail, and is then listed with the reason
		}
		judged := board.Case.Judge()
		r := RunningSearch{Board: board, Width: judged.Width, Height: judged.Height, Best: live.Finding}
		if len(o.Game) > 0 {
			r.GameID, err = a.db.ReviewedGame(ctx, board.ID, o.Game)
			if r.GameIsGone = errors.Is(err, store.ErrNotFound); err != nil && !r.GameIsGone {
				return nil, err
			}
		}
		running = append(running, r)
	}
	return running, nil
}

func oldestFirst(a, b search.Ticket) int {
	return cmp.Or(cmp.Compare(a.Attempt, b.Attempt), cmp.Compare(a.Search, b.Search))
}
