package floodit

import (
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/floodit/internal/search"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// quickReview is the widest beam of a review that must not hold up a search.
const quickReview = 512

// A review works back from the end of a game, where proofs are cheap.
//
// A move never makes a position worse, and brings the end at most one move
// nearer. So if best play needs n moves after it, it needed n or n+1 before,
// and one question settles which: is there a game of n moves from there? If
// there is, the move was a slip.
type review struct {
	board  *Board
	game   []byte
	space  *search.Workspace
	joined []int // see [puzzle.Replay]

	open  int    // the moves up to this one are not settled yet
	rest  []byte // a shortest way to finish after them
	slips []int
}

// newReview starts the review of a game that is known to be finished.
func newReview(b *Board, game []byte, space *search.Workspace) *review {
	g, _ := b.playAll(game)
	return &review{board: b, game: game, space: space, joined: g.joined, open: len(game), slips: []int{}}
}

// advance settles moves until one needs a beam wider than width, or ctx ends.
// No game on the board is shorter than bound.
func (r *review) advance(ctx context.Context, bound, width int) {
	for ; r.open > 0; r.open-- {
		if r.open+len(r.rest) == bound {
			// The open moves begin a shortest game, so none of them is a slip.
			r.open, r.rest = 0, r.best()
			return
		}
		if ctx.Err() != nil {
			return
		}
		before := r.game[:r.open-1]
		played := slices.Concat(r.game[r.open-1:r.open], r.rest)
		s := r.space.Start(r.board.width, r.board.tilesAfter(before, r.joined), r.board.start, played)
		s.Bound = max(s.Bound, len(r.rest))
		if s.Prove(ctx, width); !s.Proved() {
			return
		}
		if len(s.Moves) == len(r.rest) {
			r.slips = append(r.slips, r.open)
		}
		r.rest = s.Moves
	}
}

// best returns the game with its settled part played as well as possible.
func (r *review) best() []byte { return slices.Concat(r.game[:r.open], r.rest) }

func (r *review) result() *puzzle.Review {
	slices.Sort(r.slips)
	return &puzzle.Review{Slips: r.slips, Complete: r.open == 0}
}

// tilesAfter returns the tiles as they look after the first moves of a game in
// which they join the flood at the given steps.
func (b *Board) tilesAfter(moves []byte, joined []int) []byte {
	tiles := slices.Clone(b.tiles)
	for i, step := range joined {
		if len(moves) > 0 && 0 <= step && step <= len(moves) {
			tiles[i] = moves[len(moves)-1]
		}
	}
	return tiles
}
