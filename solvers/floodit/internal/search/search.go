// Package search finds short Flood-It games, and proves the shortest.
package search

import "context"

// A Search holds what is known about one board: a game, and a length that no
// game can beat. Its methods bring the two together.
type Search struct {
	Moves []byte // the shortest game so far
	Bound int    // no game is shorter

	// Improved, if set, is called after each change to Moves or Bound.
	Improved func()

	*graph
	memory int64
	swept  int // the widest sweep so far
}

// New starts a search of the board with these tiles, row after row, from a
// game that is known to finish it. The search holds at most memory bytes, or
// what its narrowest beam needs if that is more.
func New(width int, tiles, game []byte, memory int64) *Search {
	g := newGraph(width, tiles)
	return &Search{Moves: game, Bound: len(g.palette) + newBatch(g).estimate(), graph: g, memory: memory}
}

// Proved reports whether Moves is a shortest game.
func (s *Search) Proved() bool { return s.Bound == len(s.Moves) }

// Beam looks for a shorter game, keeping width positions after each move, or
// as many as fit in memory. A width of 0 chooses one that takes milliseconds.
func (s *Search) Beam(ctx context.Context, width int) {
	if s.Proved() {
		return
	}
	if width == 0 {
		width = batchSize / len(s.palette)
	}
	width = min(width, s.widest())
	s.swept = max(s.swept, width)
	w := sweep{batch: newBatch(s.graph), ctx: ctx, width: width, limit: len(s.Moves) - len(s.palette) - 1}
	moves, bound := s.Moves, s.Bound
	if detours := w.run(); detours != nil {
		if game := s.unfold(detours); len(game) < len(moves) {
			s.Moves = game
		}
	}
	s.Bound = max(bound, len(s.palette)+w.bound)
	if s.Improved != nil && (len(s.Moves) < len(moves) || s.Bound > bound) {
		s.Improved()
	}
}

// Prove runs ever wider beams, up to a width, until one proves Moves the
// shortest, memory is full or ctx ends. A later call goes on from there.
func (s *Search) Prove(ctx context.Context, width int) {
	for !s.Proved() && ctx.Err() == nil && s.swept < min(width, s.widest()) {
		s.Beam(ctx, min(s.swept*8, width))
	}
}

func (s *Search) widest() int {
	each := int64(4*len(s.Moves) + 10*(8*s.words+12))
	return int(min(max(s.memory/each, 1), 1<<24))
}

// Offer takes a game that finishes the board, if it is shorter than Moves.
func (s *Search) Offer(game []byte) {
	if len(game) < len(s.Moves) {
		s.Moves = game
		if s.Improved != nil {
			s.Improved()
		}
	}
}
