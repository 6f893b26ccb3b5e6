package search

import (
	"context"
	"time"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Hints and puzzles are worked out while the person waits, so few run at once, and briefly.
const (
	hintSlots   = 2
	hintTime    = time.Second
	reviewTime  = 2 * time.Second
	longestWait = 3 * time.Second
)

// Hints works out hints, reasoning, quick reviews and new puzzles.
type Hints struct {
	submissions *submission.Submissions // stores a new puzzle
	problems    puzzle.Problems
	slots       chan struct{}
}

// NewHints returns the hints for some problems.
func NewHints(submissions *submission.Submissions, problems puzzle.Problems) *Hints {
	return &Hints{submissions, problems, make(chan struct{}, hintSlots)}
}

// runLimited waits for a free slot, and then runs work with a time limit.
func (h *Hints) runLimited(ctx context.Context, limit time.Duration, work func(context.Context) error) error {
	select {
	case h.slots <- struct{}{}:
		defer func() { <-h.slots }()
	case <-time.After(longestWait):
		return errs.Errorf(errs.Busy, "many people are asking for hints and puzzles: try again in a moment")
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return work(ctx)
}

// Hint returns the next step for a person who is part of the way through a board.
func (h *Hints) Hint(ctx context.Context, b board.Board, sofar puzzle.Attempt) (hint puzzle.Hint, err error) {
	hinter, ok := b.Case.(puzzle.Hinter)
	if !ok {
		return hint, errs.Errorf(errs.NotFound, "%s has no hints", b.Problem.Describe().Title)
	}
	err = h.runLimited(ctx, hintTime, func(ctx context.Context) (err error) {
		hint, err = hinter.Hint(ctx, sofar)
		return errs.Wrap(errs.Invalid, err)
	})
	return hint, err
}

// Review searches a board briefly, and marks the slips in a finished game.
func (h *Hints) Review(ctx context.Context, b board.Board, game []byte) (found puzzle.Finding, err error) {
	searcher, ok := b.Case.(puzzle.Searcher)
	if !ok {
		return found, errs.Errorf(errs.NotFound, "%s has nothing to search for", b.Problem.Describe().Title)
	}
	err = h.runLimited(ctx, reviewTime, func(ctx context.Context) (err error) {
		found, err = searcher.Search(ctx, puzzle.SearchOptions{Explain: true, Game: game})
		return err
	})
	return found, err
}

// Deduce returns the steps that solve a board's clues. They stop short when the
// clues have no solution, or time runs out.
func (h *Hints) Deduce(ctx context.Context, b board.Board) (steps []puzzle.Deduction, err error) {
	deducer, ok := b.Case.(puzzle.Deducer)
	if !ok {
		return nil, errs.Errorf(errs.NotFound, "%s has no reasoning to show", b.Problem.Describe().Title)
	}
	err = h.runLimited(ctx, hintTime, func(ctx context.Context) error {
		steps = deducer.Deduce(ctx)
		return nil
	})
	return steps, err
}
