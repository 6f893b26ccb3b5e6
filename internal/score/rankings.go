package score

import (
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/rundb"
)

// The sizes of what a submission's page shows.
const (
	RunsPerPage  = 100
	runsCompared = 4 // board by board, which still fits a phone
)

// Rankings returns a submission's best runs by their starts, with the leaders' games
// on so many boards after a number. It reports whether there are more runs.
func (rs *Runs) Rankings(ctx context.Context, submissionID int64, after, boards int) (rankings []rundb.Ranking, more bool, err error) {
	best, err := rs.Ranking(ctx, submissionID, paging.Request{Limit: RunsPerPage})
	if err != nil {
		return nil, false, err
	}
	for _, r := range best.Rows {
		i := slices.IndexFunc(rankings, func(k rundb.Ranking) bool { return k.Runs[0].Start == r.Start })
		if i < 0 {
			i, rankings = len(rankings), append(rankings, rundb.Ranking{})
		}
		k := &rankings[i]
		if k.Runs = append(k.Runs, r); len(k.Games) < runsCompared && i < runsCompared {
			games, err := rs.db.Boards(ctx, r.ID, after, boards)
			if err != nil {
				return nil, false, err
			}
			k.Games = append(k.Games, games)
		}
	}
	return rankings, best.Next != "", nil
}
