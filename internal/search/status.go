package search

import (
	"context"
	"errors"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Status sums up all the archive's searches.
type Status struct {
	Pending    int
	Running    int // of those pending
	Ended      int // since the server started
	LastMinute int // of those ended
	Workers    []queue.Worker
	Failed     []Search // the newest
	Trouble    string   // see [Service.SearchTrouble]

	// Only [Service.Overview] fills in these.
	Waiting []Search         // the first in line
	Origins map[int64]Origin // by board
}

// Searches reports on the queue, the workers and the rate.
func (s *Service) Searches(ctx context.Context) (Status, error) {
	const failuresShown = 20
	queued := s.dispatcher.Status()
	status := Status{Workers: queued.Workers, Trouble: queued.Trouble}
	var countErr, listErr error
	status.Pending, countErr = s.PendingSearches(ctx)
	status.Failed, listErr = s.db.FailedAnalyses(ctx, failuresShown)
	status.Ended, status.LastMinute = s.dispatcher.Stored()
	for _, w := range status.Workers {
		// What a worker last said may be a moment old.
		status.Running = min(status.Running+len(w.Running), status.Pending)
	}
	return status, errors.Join(countErr, listErr)
}

// SearchTrouble says why pending searches are not moving, if they are not.
func (s *Service) SearchTrouble() string { return s.dispatcher.Status().Trouble }

// withProgress adds to a stored search whether it is running, and its best so far.
func (s *Service) withProgress(found Search) Search {
	if best, running := s.dispatcher.Progress(queue.NewTicket(found.ID, found.Attempt)); running && found.State == Pending {
		found.State, found.Finding = Running, best
	}
	return found
}

// A RunningSearch is a search that a worker is running.
type RunningSearch struct {
	Board         board.Board
	Width, Height int   // zero for a problem without a board
	GameID        int64 // the saved game that it reviews, or 0
	GameIsGone    bool  // it reviews a game that is no longer saved
	Best          puzzle.Finding
}

// RunningSearches returns up to limit of the searches that are running, from the
// one that was asked for first.
func (s *Service) RunningSearches(ctx context.Context, limit int) (running []RunningSearch, _ error) {
	for _, held := range s.dispatcher.Running() {
		if len(running) == limit {
			break
		}
		b, err := board.Parse(s.problems, held.Job.storedBoard())
		if err != nil {
			continue // its search is about to fail, and is then listed with the reason
		}
		judged := b.Case.Judge()
		r := RunningSearch{Board: b, Width: judged.Width, Height: judged.Height, Best: held.Progress}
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
