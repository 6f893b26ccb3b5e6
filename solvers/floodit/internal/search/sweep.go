package search

import (
	"context"
	"slices"
)

// A plan says what a sweep looks for.
type plan struct {
	limit int  // the most detours that a game may have
	width int  // the most positions that a layer may keep
	exact bool // give up rather than drop a position for the width
}

// A sweep is a breadth-first search, a layer for each detour. A layer that is
// too wide keeps only its best positions, which makes the sweep a beam search.
// If none is, the sweep misses no game within its limit.
type sweep struct {
	ctx context.Context
	plan
	room room

	// bound is the fewest detours that a game could need by way of a position
	// that was dropped, for the limit or for the width.
	bound  int
	lossy  bool // a position was dropped for the width
	widest int  // the most positions in a layer
	leader int  // the row of the best position in the layer

	layer      table  // each noted with the colours worth playing, a bit each
	candidates table  // for the next layer, each with a note
	history    []link // of every position, layer after layer
	starts     []int  // of the layers in history

	worker
	jobs    int       // the most goroutines that may work at once
	helpers []*worker // for those besides the sweep's own

	cursors []cursor // where each batch of a round begins
	parts   []span   // of the candidates, while they are sifted
	ranking []note
	leaders []leader // of each span of the candidates
}

// A leader is the best of some candidates.
type leader struct {
	note note
	row  int
}

// begin puts the sweep at the start of a game, in the memory that it has.
func (s *sweep) begin(ctx context.Context, g *graph, p plan, r room) {
	s.ctx, s.plan, s.room = ctx, p, r
	s.bound, s.lossy, s.widest = p.limit+1, false, 1
	s.layer.reset(g.words, r.positions)
	s.candidates.reset(g.words, backlog*r.positions+2*batchSize)
	s.history, s.starts = s.history[:0], s.starts[:0]
	s.prepare(g)

	// The first layer is the start, after clearing what can be cleared there.
	s.layer.resize(1)
	start := s.layer.set(0)
	clear(start)
	for r := range g.touched {
		start[r>>6] |= 1 << (r & 63)
	}
	s.now.put(0, start)
	s.play(1, s.playing)
	copy(s.played, s.now)
	s.played.flip()
	s.played.get(0, start)
	*s.layer.note(0) = 1<<len(g.palette) - 1
}

// run returns the detours of the shortest game that it finds, or nil. If it
// stops early, it returns the most promising opening. The start must need at
// least one detour.
func (s *sweep) run() []uint8 {
	for len(s.starts) < s.limit && s.layer.len() > 0 {
		if s.expand(); s.stopped() {
			s.bound = 0
			return s.path(s.leader)
		}
		if best := s.promote(); best.detours() == 0 {
			s.bound = min(s.bound, len(s.starts))
			return s.path(s.leader)
		}
	}
	return nil
}

func (s *sweep) stopped() bool { return s.exact && s.lossy || s.ctx.Err() != nil }

// promote makes the candidates the layer, and returns the best one's note.
func (s *sweep) promote() note {
	t, start, best := &s.candidates, len(s.history), ^note(0)
	s.starts = append(s.starts, start)
	s.history = resized(s.history, start+t.len(), s.room.links)
	rows := t.len()
	s.leaders = zeroed(s.leaders, (rows+batchSize-1)/batchSize)
	s.eachSpan(rows, func(part span) {
		leader := &s.leaders[part.low/batchSize]
		leader.note = ^note(0)
		for i := part.low; i < part.high; i++ {
			n := note(*t.note(i))
			if n < leader.note {
				leader.note, leader.row = n, i
			}
			s.history[start+i] = n.link()
			*t.note(i) = s.worthPlaying(t.set(i), n.link())
		}
	})
	for _, leader := range s.leaders {
		if leader.note < best {
			best, s.leader = leader.note, leader.row
		}
	}
	s.layer.cells = s.layer.cells[:0] // so that growing copies nothing
	s.layer.resize(rows)
	s.eachSpan(rows, func(part span) { copy(s.layer.rows(part), t.rows(part)) })
	s.widest = max(s.widest, t.len())
	return best
}

// worthPlaying returns the colours to try from a position, a bit each.
func (s *sweep) worthPlaying(set []uint64, from link) uint64 {
	unreached, cleared, unchanged := sortColours(s.members, set, s.layer.set(from.parent()))
	last := uint64(1) << from.colour()
	// These would reach nothing new.
	useless := unreached | cleared | unchanged&last
	// If the last detour reached no region of colour c, then playing c before
	// it is at least as good as playing c after. When that holds both ways
	// round, one order must stay: the lower colour first. A beam may have
	// dropped that one, so it keeps both.
	if !s.lossy {
		useless |= unchanged & (last - 1)
	}
	return (1<<len(s.palette) - 1) &^ useless
}

// path returns the detours that lead to a position of the layer.
func (s *sweep) path(row int) []uint8 {
	path := make([]uint8, 0, len(s.starts))
	for _, start := range slices.Backward(s.starts) {
		from := s.history[start+row]
		path, row = append(path, uint8(from.colour())), from.parent()
	}
	slices.Reverse(path)
	return path
}
