package search

import (
	"context"
	"errors"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/store/searchdb"
)

// Status reports on the queue, the workers and the rate.
func (s *Service) Status(ctx context.Context) (searchdb.Status, error) {
	const failuresShown = 20
	queued := s.dispatcher.Status()
	status := searchdb.Status{Workers: queued.Workers, Trouble: queued.Trouble}
	var countErr, listErr error
	status.Pending, countErr = s.CountPending(ctx)
	status.Failed, listErr = s.db.Failures(ctx, failuresShown)
	status.Ended, status.LastMinute = s.dispatcher.Stored()
	for _, w := range status.Workers {
		// What a worker last said may be a moment old.
		status.Running = min(status.Running+len(w.Running), status.Pending)
	}
	return status, errors.Join(countErr, listErr)
}

// Trouble says why pending searches are not moving, if they are not.
func (s *Service) Trouble() string { return s.dispatcher.Status().Trouble }

// withProgress adds to a stored search whether it is running, and its best so far.
func (s *Service) withProgress(found searchdb.Search) searchdb.Search {
	if best, running := s.dispatcher.Progress(queue.NewTicket(found.ID, found.Try)); running && found.State == searchdb.Pending {
		found.State, found.Finding = searchdb.Running, best
	}
	return found
}

// runningSearches returns up to limit of the searches that are running, from the
// one that was asked for first.
func (s *Service) runningSearches(ctx context.Context, limit int) (running []searchdb.RunningSearch, _ error) {
	for _, held := range s.dispatcher.Running() {
		if len(running) == limit {
			break
		}
		b, err := board.Parse(s.problems, held.Job.storedBoard())
		if err != nil {
			continue // its search is about to fail, and is then listed with the reason
		}
		judged := b.Case.Judge()
		r := searchdb.RunningSearch{BoardID: b.ID, Problem: b.Problem.Describe().Title, Width: judged.Width, Height: judged.Height, Best: held.Progress}
		if len(held.Job.Game) > 0 {
			r.GameID, err = s.db.ReviewedGame(ctx, b.ID, held.Job.Game)
			if r.GameIsGone = errors.Is(err, errs.ErrNotFound); err != nil && !r.GameIsGone {
				return nil, err
			}
		}
		running = append(running, r)
	}
	return running, nil
}
