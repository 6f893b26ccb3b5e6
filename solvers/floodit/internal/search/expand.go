package search

import "math/bits"

// backlog is how many times the width the candidates may number before they
// are thinned.
const backlog = 3

// expand fills the candidates from the layer.
func (s *sweep) expand() {
	s.candidates.resize(0)
	// Areas cost time, and matter only if there may be too many candidates.
	measure := !s.exact && s.layer.len()*len(s.palette) > s.width
	n := 0
	clear(s.now)
	for parent := range s.layer.len() {
		set := s.layer.set(parent)
		for colours := *s.layer.note(parent); colours != 0; colours &= colours - 1 {
			c := bits.TrailingZeros64(colours)
			s.now.put(n, set)
			s.playing[c].add(n)
			s.links[n] = newLink(parent, c)
			if n++; n == batchSize {
				if s.weigh(n, measure); s.stopped() {
					return
				}
				n = 0
				clear(s.now)
			}
		}
	}
	if n > 0 {
		s.weigh(n, measure)
	}
	s.thin()
}

// weigh plays the first n lanes, and makes candidates of those that can still
// win within the limit: no real game is shorter than the relaxed one.
func (s *sweep) weigh(n int, measure bool) {
	if s.candidates.len() > backlog*s.width+batchSize {
		s.thin()
	}
	s.play(n, s.playing)
	clear(s.playing)
	copy(s.played, s.now)
	o := &s.outlook
	if s.relax(o, s.limit-len(s.starts)-1, measure); o.won.none() {
		return
	}
	s.played.flip()
	row := s.candidates.len()
	s.candidates.resize(row + o.won.count())
	for i := range o.won.each {
		area := o.detours[i]
		if measure {
			area = o.area(i)
		}
		s.played.get(i, s.candidates.set(row))
		*s.candidates.note(row) = uint64(newNote(area, o.detours[i], s.links[i]))
		row++
	}
}

// thin drops the candidates that others cover, and any beyond the width.
func (s *sweep) thin() {
	if s.lossy { // with no proof to lose, spare the sieve the hopeless ones
		s.keepBest(2 * s.width)
	}
	s.sieve.run(s.ctx, &s.candidates)
	s.keepBest(s.width)
}

// keepBest drops all but the n best candidates.
func (s *sweep) keepBest(n int) {
	t := &s.candidates
	if t.len() <= n {
		return
	}
	s.ranking = resized(s.ranking, t.len(), t.most)
	for i := range s.ranking {
		s.ranking[i] = note(*t.note(i))
	}
	cut, kept := nth(s.ranking, n), 0
	for i := range s.ranking {
		if candidate := note(*t.note(i)); candidate < cut {
			t.move(kept, i)
			kept++
		} else {
			s.bound = min(s.bound, len(s.starts)+1+candidate.detours())
		}
	}
	t.resize(kept)
	s.lossy = true
}
