package archive

import (
	"context"
	"time"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Hints and puzzles are worked out while the person waits, so few run at once, and briefly.
const (
	thinkers     = 2
	thinkingTime = time.Second
	queueingTime = 3 * time.Second
)

// think runs work in its turn, with a context that ends when its time is up.
func (a *Archive) think(ctx context.Context, limit time.Duration, work func(context.Context) error) error {
	select {
	case a.thinking <- struct{}{}:
		defer func() { <-a.thinking }()
	case <-time.After(queueingTime):
		return Errorf(Busy, "many people are asking for hints and puzzles: try again in a moment")
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return work(ctx)
}

// Hint returns the next step for a person who is part of the way through a board.
func (a *Archive) Hint(ctx context.Context, b Board, sofar puzzle.Attempt) (hint puzzle.Hint, err error) {
	hinter, ok := b.Case.(puzzle.Hinter)
	if !ok {
		return hint, Errorf(NotFound, "%s has no hints", b.Problem.Describe().Title)
	}
	err = a.think(ctx, thinkingTime, func(ctx context.Context) (err error) {
		if hint, err = hinter.Hint(ctx, sofar); err != nil {
			return Errorf(Invalid, "%w", err)
		}
		return nil
	})
	return hint, err
}

// Deduce returns the steps that solve a board's clues. They stop short when the
// clues have no solution, or time runs out.
func (a *Archive) Deduce(ctx context.Context, b Board) (steps []puzzle.Deduction, err error) {
	deducer, ok := b.Case.(puzzle.Deducer)
	if !ok {
		return nil, Errorf(NotFound, "%s has no reasoning to show", b.Problem.Describe().Title)
	}
	err = a.think(ctx, thinkingTime, func(ctx context.Context) error {
		steps = deducer.Deduce(ctx)
		return nil
	})
	return steps, err
}
