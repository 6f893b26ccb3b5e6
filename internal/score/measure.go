package score

import (
	"cmp"
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/rundb"
)

// perBoard is the memory of one of a run's games, with what is known of its board.
const perBoard = 1 << 10

// bestGames returns the most that the archive knows of the best game on each of a
// run's boards, in order. A run is stored with what its sender knew, and is shown
// against this, so that equal games have equal gaps.
func (rs *Runs) bestGames(ctx context.Context, r rundb.Run) ([]rundb.Best, error) {
	best, bounds := make([]rundb.Best, r.BoardCount), make([][]int, r.BoardCount)
	err := rs.db.EachBest(ctx, r, func(number int, b rundb.Best) {
		i := number - 1
		if bounds[i] == nil || len(b.Game) < len(best[i].Game) {
			best[i].Game = b.Game
		}
		if !slices.Contains(bounds[i], b.LowerBound) {
			bounds[i] = append(bounds[i], b.LowerBound)
		}
	})
	for i := range best {
		for _, bound := range bounds[i] {
			if bound <= len(best[i].Game) { // or else that game shows the sender's claim to be false
				best[i].LowerBound = max(best[i].LowerBound, bound)
			}
		}
	}
	return best, err
}

// A measurer sets runs of one submission against the best games. It keeps those of the
// last start, since most runs share one.
type measurer struct {
	*Runs
	start boarddb.Start
	best  []rundb.Best
}

func (rs *Runs) newMeasurer() *measurer { return &measurer{Runs: rs} }

// measure brings a run's totals up to date, and returns its boards in order.
func (m *measurer) measure(ctx context.Context, r *rundb.Run) ([]rundb.Board, error) {
	ctx, release, err := m.memory.Acquire(ctx, perBoard*int64(r.BoardCount))
	if err != nil {
		return nil, err
	}
	defer release()
	if m.start != r.Start || len(m.best) != r.BoardCount {
		if m.best, err = m.bestGames(ctx, *r); err != nil {
			return nil, err
		}
		m.start = r.Start
	}
	boards, err := m.db.Boards(ctx, r.ID)
	if err != nil || len(boards) != r.BoardCount {
		return nil, cmp.Or(err, errs.Errorf(errs.NotFound, "run %d was erased while it was being read", r.ID))
	}
	for i, best := range m.best {
		boards[i].BestGame, boards[i].LowerBound = best.Game, best.LowerBound
	}
	r.Totals = totalsOf(boards, r.CPUMS)
	return boards, nil
}
