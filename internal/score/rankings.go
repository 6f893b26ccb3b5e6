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

// Ranking returns a page of a submission's runs: those with the fewest unfinished
// games first, and among them those with the fewest moves.
func (rs *Runs) Ranking(ctx context.Context, submissionID int64, r paging.Request) (paging.Page[rundb.Run], error) {
	page, err := rs.ranked(ctx, submissionID, r)
	for i, m := 0, rs.newMeasurer(); i < len(page.Rows) && err == nil; i++ {
		_, err = m.measure(ctx, &page.Rows[i])
	}
	return page, err
}

func (rs *Runs) ranked(ctx context.Context, submissionID int64, r paging.Request) (paging.Page[rundb.Run], error) {
	return paging.Read(r, rundb.Rank{}, rundb.Run.Rank, func(after rundb.Rank, limit int) ([]rundb.Run, error) {
		return rs.db.Ranking(ctx, submissionID, after, limit)
	})
}

// Rankings returns a submission's best runs by their starts, with the leaders' games
// on so many boards after a number. It reports whether there are more runs.
func (rs *Runs) Rankings(ctx context.Context, submissionID int64, after, boards int) (rankings []rundb.Ranking, more bool, err error) {
	best, err := rs.ranked(ctx, submissionID, paging.Request{Limit: RunsPerPage})
	if err != nil {
		return nil, false, err
	}
	for _, r := range best.Rows {
		i := slices.IndexFunc(rankings, func(k rundb.Ranking) bool { return k.Runs[0].Start == r.Start })
		if i < 0 {
			i, rankings = len(rankings), append(rankings, rundb.Ranking{})
		}
		rankings[i].Runs = append(rankings[i].Runs, r)
	}
	m := rs.newMeasurer()
	for i, k := range rankings {
		for j := range k.Runs {
			games, err := m.measure(ctx, &k.Runs[j])
			if err != nil {
				return nil, false, err
			}
			if max(i, j) < runsCompared {
				rankings[i].Games = append(rankings[i].Games, part(games, after, boards))
			}
		}
	}
	return rankings, best.Next != "", nil
}
