package search

import "context"

// defaultWidth is enough to find the best game on most boards of 14 × 14.
const defaultWidth = 16

// A Search holds what is known about one board: a game, and a length that no
// game can beat. Its methods bring the two together.
type Search struct {
	Moves []byte // the shortest game so far
	Bound int    // no game is shorter

	// Improved, if set, is called after each change to Moves or Bound.
	Improved func()

	*graph
	space  *Workspace
	room   room
	beamed int // the widest beam so far
}

// Start begins a search of the board with these tiles, row after row, whose
// flood holds the tile first. The game is one that is known to finish it.
func (w *Workspace) Start(width int, tiles []byte, first int, game []byte) *Search {
	g := newGraph(width, tiles, first)
	s := &Search{Moves: game, Bound: len(g.palette), graph: g, space: w}
	s.room = w.room(g.words, len(game)-len(g.palette))
	if g.regions > 0 {
		start := &w.sweep
		start.begin(context.Background(), g, plan{}, s.room)
		start.relax(&start.outlook, g.regions, 0, false)
		s.Bound += start.outlook.detours[0]
	}
	return s
}

// Proved reports whether Moves is a shortest game.
func (s *Search) Proved() bool { return s.Bound == len(s.Moves) }

// Offer takes a game that finishes the board, if it is shorter than Moves.
func (s *Search) Offer(game []byte) { s.learn(game, s.Bound) }

func (s *Search) learn(game []byte, bound int) {
	improved := bound > s.Bound
	s.Bound = max(s.Bound, bound)
	if len(game) < len(s.Moves) {
		s.Moves, improved = game, true
	}
	if improved && s.Improved != nil {
		s.Improved()
	}
}

// Beam looks for a shorter game, keeping width positions in each layer, or
// as many as fit in memory. A width of 0 chooses a narrow one.
func (s *Search) Beam(ctx context.Context, width int) {
	if s.Proved() {
		return
	}
	if s.Bound == len(s.palette) { // no detour is needed, or the bound would be higher
		s.Offer(s.unfold(nil))
		return
	}
	if width == 0 {
		width = min(defaultWidth, batchSize/len(s.palette))
	}
	width = min(width, s.room.positions)
	s.beamed = max(s.beamed, width)
	s.sweep(ctx, plan{limit: len(s.Moves) - 1 - len(s.palette), width: width})
}

// Prove raises the bound, a move at a time, until it meets the shortest game.
// It gives up when ctx ends, or when a layer outgrows width or memory.
//
// Each step costs several times the one before, so the dearest by far would be
// the one that finds the shortest game. Beams, which widen as the steps do,
// nearly always find it sooner. So with two steps to go, the game in hand is
// most likely a shortest, and Prove skips to the step that would show it.
func (s *Search) Prove(ctx context.Context, width int) {
	width = min(width, s.room.positions)
	if s.beamed == 0 {
		s.Beam(ctx, 0)
	}
	for maySkip := true; !s.Proved() && ctx.Err() == nil; {
		bound, limit := s.Bound, s.Bound
		if maySkip && bound+2 == len(s.Moves) {
			limit, maySkip = bound+1, false
		}
		widest := s.sweep(ctx, plan{limit: limit - len(s.palette), width: width, exact: true})
		if s.Bound == bound {
			if limit > bound {
				continue // one step may still fit
			}
			// There will be no proof, but there may still be a shorter game.
			for s.beamed < width && !s.Proved() && ctx.Err() == nil {
				s.Beam(ctx, min(4*s.beamed, width))
			}
			return
		}
		if widest > 8*s.beamed {
			s.Beam(ctx, widest/2)
		}
	}
}

// sweep carries out a plan, and returns the size of its widest layer.
func (s *Search) sweep(ctx context.Context, p plan) int {
	w := &s.space.sweep
	w.begin(ctx, s.graph, p, s.room)
	game := s.Moves
	if detours := w.run(); detours != nil {
		game = s.unfold(detours)
	}
	s.learn(game, len(s.palette)+w.bound)
	return w.widest
}
