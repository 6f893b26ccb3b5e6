package search

import (
	"context"
	"errors"
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/searchdb"
)

// Overview is [Service.Status] with up to limit of the searches that are running,
// as many of those that wait, and the origin of each board.
func (s *Service) Overview(ctx context.Context, limit int) (status searchdb.Status, running []searchdb.RunningSearch, err error) {
	if status, err = s.Status(ctx); err != nil {
		return status, nil, err
	}
	if running, err = s.runningSearches(ctx, limit); err != nil {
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
		boardIDs = append(boardIDs, r.BoardID)
	}
	for _, other := range slices.Concat(status.Waiting, status.Failed) {
		boardIDs = append(boardIDs, other.BoardID)
	}
	status.Origins = map[int64]searchdb.Origin{}
	for _, id := range boardIDs {
		if origin, err := s.db.BoardOrigin(ctx, id); err == nil {
			status.Origins[id] = origin
		} else if !errors.Is(err, errs.ErrNotFound) {
			return status, nil, err
		}
	}
	return status, running, nil
}
