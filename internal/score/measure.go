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

// A yardstick is the most that the archive knows of the best game on each board of
// one ranking, in order. A run is stored with what its sender knew, and is shown
// against this, so that equal games have equal gaps.
type yardstick []rundb.Best

func (rs *Runs) yardstickOf(ctx context.Context, r rundb.Run) (yardstick, error) {
	y, bounds := make(yardstick, r.BoardCount), make([][]int, r.BoardCount)
	err := rs.db.EachBest(ctx, r, func(number int, b rundb.Best) {
		i := number - 1
		if bounds[i] == nil || len(b.Game) < len(y[i].Game) {
			y[i].Game = b.Game
		}
		if !slices.Contains(bounds[i], b.LowerBound) {
			bounds[i] = append(bounds[i], b.LowerBound)
		}
	})
	for i := range y {
		for _, bound := range bounds[i] {
			if bound <= len(y[i].Game) { // or else that game shows the sender's claim to be false
				y[i].LowerBound = max(y[i].LowerBound, bound)
			}
		}
	}
	return y, err
}

// A measurer sets runs of one submission against their yardsticks. It keeps the
// last, since most runs share one.
type measurer struct {
	*Runs
	start     boarddb.Start
	yardstick yardstick
}

func (rs *Runs) measurer() *measurer { return &measurer{Runs: rs} }

// measure brings a run's totals up to date, and returns its boards in order.
func (m *measurer) measure(ctx context.Context, r *rundb.Run) ([]rundb.Board, error) {
	ctx, release, err := m.memory.Acquire(ctx, perBoard*int64(r.BoardCount))
	if err != nil {
		return nil, err
	}
	defer release()
	if m.start != r.Start || len(m.yardstick) != r.BoardCount {
		if m.yardstick, err = m.yardstickOf(ctx, *r); err != nil {
			return nil, err
		}
		m.start = r.Start
	}
	boards, err := m.db.Boards(ctx, r.ID)
	if err != nil || len(boards) != r.BoardCount {
		return nil, cmp.Or(err, errs.Errorf(errs.NotFound, "run %d was erased while it was being read", r.ID))
	}
	for i, best := range m.yardstick {
		boards[i].BestGame, boards[i].LowerBound = best.Game, best.LowerBound
	}
	cpu := r.CPUMS
	r.Totals = totalsOf(boards)
	r.CPUMS = cpu
	return boards, nil
}
