package search

import "math/bits"

// backlog is how many times the width the candidates may number before they
// are thinned.
const backlog = 3

// roundSize is the most batches that are played between two looks at the number
// of candidates. The workers share them.
const roundSize = 1024

// A cursor is a place in the list of all the detours from a layer.
type cursor struct {
	parent  int
	colours uint64 // those of the parent that are still to be played
}

// expand fills the candidates from the layer.
func (s *sweep) expand() {
	t := &s.candidates
	t.resize(0)
	// Areas cost time, and matter only if there may be too many candidates.
	measure := !s.exact && s.layer.len()*len(s.palette) > s.width
	for at := s.skip(cursor{0, *s.layer.note(0)}, 0); at.colours != 0; {
		if t.len() > backlog*s.width+batchSize {
			s.thin()
		}
		// There must be rows for every detour, as if all would win.
		first := t.len()
		batches := min(roundSize, (backlog*s.width+2*batchSize-first)/batchSize)
		for s.cursors = s.cursors[:0]; len(s.cursors) < batches && at.colours != 0; at = s.skip(at, batchSize) {
			s.cursors = append(s.cursors, at)
		}
		t.resize(first + len(s.cursors)*batchSize)
		rows := rowAllocator{end: first}
		s.each(len(s.cursors), 2, func(w *worker, i int) {
			if s.stopped() {
				rows.take(i, 0)
				return
			}
			won := s.weigh(w, s.cursors[i], measure)
			s.keep(w, rows.take(i, won), measure)
		})
		if t.resize(rows.end); s.stopped() {
			return
		}
	}
	s.thin()
}

// skip moves a cursor on by n detours. Past the last, it has no colours.
func (s *sweep) skip(at cursor, n int) cursor {
	for parents := s.layer.len(); n >= bits.OnesCount64(at.colours); {
		n -= bits.OnesCount64(at.colours)
		if at.parent++; at.parent == parents {
			return cursor{}
		}
		at.colours = *s.layer.note(at.parent)
	}
	for range n {
		at.colours &= at.colours - 1
	}
	return at
}

// load puts the parents of the next detours in a worker's lanes, and counts them.
func (s *sweep) load(w *worker, at cursor) (n int) {
	clear(w.now)
	clear(w.playing)
	for parents := s.layer.len(); ; at.colours = *s.layer.note(at.parent) {
		for set := s.layer.set(at.parent); at.colours != 0; at.colours &= at.colours - 1 {
			c := bits.TrailingZeros64(at.colours)
			w.now.put(n, set)
			w.playing[c].add(n)
			w.links[n] = newLink(at.parent, c)
			if n++; n == batchSize {
				return n
			}
		}
		if at.parent++; at.parent == parents {
			return n
		}
	}
}

// weigh plays a batch of detours, and counts those that can still win within the
// limit, as no real game is shorter than the relaxed one.
func (s *sweep) weigh(w *worker, at cursor, measure bool) int {
	w.play(s.load(w, at), w.playing)
	copy(w.played, w.now)
	ending := 0
	if s.exact { // a beam ranks by the whole relaxed game
		ending = endingFor(s.layer.len(), len(s.palette))
	}
	if w.relax(&w.outlook, s.limit-len(s.starts)-1, ending, measure); !w.outlook.won.none() {
		w.played.flip()
	}
	return w.outlook.won.count()
}

// keep makes candidates of the detours that weigh counted, from a row on.
func (s *sweep) keep(w *worker, row int, measure bool) {
	o := &w.outlook
	for i := range o.won.each {
		area := o.detours[i]
		if measure {
			area = o.area(i)
		}
		w.played.get(i, s.candidates.set(row))
		*s.candidates.note(row) = uint64(newNote(area, o.detours[i], w.links[i]))
		row++
	}
}
