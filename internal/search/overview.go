package search

import (
	"context"
	"errors"
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/search/searchdb"
)

// An Origin is a submission's case that holds a board.
type Origin = searchdb.Origin

// Overview is [Service.Searches] with up to limit of the searches that are running,
// as many of those that wait, and the origin of each board.
func (s *Service) Overview(ctx context.Context, limit int) (status Status, running []RunningSearch, err error) {
	if status, err = s.Searches(ctx); err != nil {
		return status, nil, err
	}
	if running, err = s.RunningSearches(ctx, limit); err != nil {
		return status, nil, err
	}
	var runningIDs, boardIDs []int64
	for _, held := range s.dispatcher.Running() {
		runningIDs = append(runningIDs, held.Job.ID())
	}
	if status.Waiting, err = s.db.FirstPending(ctx, runningIDs, limit); err != nil {
		return status, nil, err
	}
	for _, r := range running {
		boardIDs = append(boardIDs, r.Board.ID)
	}
	for _, other := range slices.Concat(status.Waiting, status.Failed) {
		boardIDs = append(boardIDs, other.BoardID)
	}
	status.Origins = map[int64]Origin{}
	for _, id := range boardIDs {
		if origin, err := s.db.BoardOrigin(ctx, id); err == nil {
			status.Origins[id] = origin
		} else if !errors.Is(err, errs.ErrNotFound) {
			return status, nil, err
		}
	}
	return status, running, nil
}
