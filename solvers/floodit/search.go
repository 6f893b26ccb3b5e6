package floodit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/floodit/internal/search"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// The strategies of [Board.Search].
const (
	Greedy  = "greedy"  // the contest's rule
	Beam    = "beam"    // a near-best game, quickly
	Optimal = "optimal" // a shortest game, with proof; the default
)

// defaultMemory is what a search may hold, in bytes, unless it is told
// otherwise. It is enough to prove most boards of the contest's size.
const defaultMemory = 32 << 20

// Search looks for a short game. The finding is a [puzzle.BestGame] that is
// never longer than greedy's, however soon ctx ends.
func (b *Board) Search(ctx context.Context, options puzzle.SearchOptions) (puzzle.Finding, error) {
	options, err := b.complete(options)
	if err != nil {
		return puzzle.Finding{}, err
	}
	greedy := b.Greedy()
	space := search.NewWorkspace(options.Memory, options.Jobs)
	defer space.Release()
	s := space.Start(b.width, b.tiles, b.start, greedy)
	if options.Progress != nil {
		s.Improved = func() { options.Progress(finding(s)) }
		s.Improved()
	}
	if options.Strategy != Greedy {
		s.Beam(ctx, options.Width)
	}

	// A proof may take all the time there is, so the cheap part of a review
	// comes before it.
	var r *review
	if options.Explain {
		if options.Game == nil {
			options.Game = greedy
		}
		r = newReview(b, options.Game, space)
		r.advance(ctx, s.Bound, quickReview)
		if options.Strategy != Greedy {
			s.Offer(r.best())
		}
	}
	if options.Strategy == Optimal {
		s.Prove(ctx, math.MaxInt)
		if r != nil {
			r.advance(ctx, s.Bound, math.MaxInt)
		}
	}

	f := finding(s)
	if r != nil {
		f.Review = r.result()
	}
	return f, nil
}

// complete checks options, and fills in their defaults.
func (b *Board) complete(o puzzle.SearchOptions) (puzzle.SearchOptions, error) {
	if o.Strategy == "" {
		o.Strategy = Optimal
	}
	if o.Memory == 0 {
		o.Memory = defaultMemory
	}
	switch {
	case !slices.Contains([]string{Greedy, Beam, Optimal}, o.Strategy):
		return o, fmt.Errorf("there is no strategy %q: choose %s, %s or %s", o.Strategy, Greedy, Beam, Optimal)
	case o.Width < 0:
		return o, errors.New("a beam's width cannot be negative")
	case o.Memory < 0:
		return o, errors.New("a memory limit cannot be negative")
	case o.Game != nil:
		if err := b.checkGame(o.Game); err != nil {
			return o, fmt.Errorf("the game to review: %w", err)
		}
	}
	return o, nil
}

func finding(s *search.Search) puzzle.Finding {
	moves := make([]int, len(s.Moves))
	for i, colour := range s.Moves {
		moves[i] = int(colour)
	}
	return puzzle.Finding{BestGame: &puzzle.BestGame{Moves: moves, LowerBound: s.Bound, Optimal: s.Proved()}}
}
