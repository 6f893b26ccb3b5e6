package search

import (
	"context"
	"errors"
	"log/slog"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/searchdb"
)

// Run runs the pending searches on a queue until ctx ends, and leaves
// those that are unfinished pending. Only one call may run at a time.
func (s *Service) Run(ctx context.Context, q Queue, limits Limits, log *slog.Logger) {
	r := &rows{s.db, s.problems, limits, log, expressLane{dispatcher: s.dispatcher, tried: map[int64]int64{}}, s.giveWay}
	defer r.express.running.Wait()
	s.dispatcher.Run(ctx, r, q, log)
}

// rows implements [queue.Rows] for searches.
type rows struct {
	db       *searchdb.Queries
	problems puzzle.Problems
	limits   Limits
	log      *slog.Logger
	express  expressLane
	giveWay  func(context.Context) (bool, error)
}

func (r *rows) jobOf(p searchdb.PendingSearch) Job {
	return Job{queue.NewTicket(p.ID, p.Try), p.Board.Problem, p.Board.Text, p.Game, r.limits, p.Board.ID}
}

func (r *rows) Next(ctx context.Context, except []int64, limit int) (jobs []Job, err error) {
	if wait, err := r.giveWay(ctx); wait || err != nil {
		return nil, err
	}
	pending, err := r.db.Next(ctx, except, limit)
	for _, p := range pending {
		jobs = append(jobs, r.jobOf(p))
	}
	return jobs, err
}

func (r *rows) Job(ctx context.Context, t queue.Ticket) (Job, error) {
	p, err := r.db.PendingTry(ctx, t.ID(), t.Try())
	return r.jobOf(p), err
}

func (r *rows) Tries(ctx context.Context, ids []int64) (map[int64]int64, error) {
	return r.db.PendingTries(ctx, ids)
}

func (r *rows) ValidProgress(job Job, best puzzle.Finding) bool {
	return best != (puzzle.Finding{}) && Verify(r.problems, job.storedBoard(), job.Game, best) == nil
}

// Store fails the search if its result is wrong.
func (r *rows) Store(ctx context.Context, result queue.Result[puzzle.Finding]) (stored bool, err error) {
	job, err := r.Job(ctx, result.Ticket)
	if errors.Is(err, errs.ErrNotFound) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	if result.Failure == "" {
		wrong := Verify(r.problems, job.storedBoard(), job.Game, result.Finding)
		if wrong == nil {
			return r.storeBest(ctx, job, result.Finding)
		}
		result.Failure = "the result did not pass its check: " + wrong.Error()
	}
	if stored, err = r.db.Fail(ctx, job.ID(), job.Try(), result.Failure); stored {
		r.log.WarnContext(ctx, "a search failed", "board", job.boardID, "reason", result.Failure)
	}
	return stored, err
}

// storeBest stores a finding, or keeps an earlier try's if its game is shorter.
func (r *rows) storeBest(ctx context.Context, job Job, f puzzle.Finding) (stored bool, err error) {
	if f.BestGame != nil && !f.Optimal {
		earlier, err := r.db.Search(ctx, job.boardID, job.Game)
		if err != nil && !errors.Is(err, errs.ErrNotFound) {
			return false, err
		}
		if earlier.Finding.BestGame != nil && len(earlier.Finding.Moves) < len(f.Moves) {
			f = earlier.Finding
		}
	}
	return r.db.Finish(ctx, job.ID(), job.Try(), f)
}

var (
	_ queue.ProgressChecker[Job, puzzle.Finding] = (*rows)(nil)
	_ queue.Overflow                             = (*rows)(nil)
)
