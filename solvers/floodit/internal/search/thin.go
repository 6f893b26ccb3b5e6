package search

import "slices"

// thin drops the candidates that others cover, and any beyond the width.
func (s *sweep) thin() {
	if s.lossy { // with no proof to lose, spare the sieve the hopeless ones
		s.keepBest(2 * s.width)
	}
	s.sift()
	s.keepBest(s.width)
}

// A worker sifts a part of the candidates together. Larger parts miss fewer
// covered positions, but there must be several for the workers to share.
const (
	smallestPart = 4 * batchSize
	largestPart  = 32 * batchSize
)

// sift splits the candidates into parts, as a sieve does, and sifts each alone.
func (s *sweep) sift() {
	t := &s.candidates
	partSize := min(max(t.len()/4, smallestPart), largestPart)
	s.parts = append(s.parts[:0], span{0, t.len()})
	for i := 0; i < len(s.parts); {
		// Move the parts that are small enough to the front, and split the others.
		for j := i; j < len(s.parts); j++ {
			if s.parts[j].len() <= partSize || s.ctx.Err() != nil {
				s.parts[i], s.parts[j] = s.parts[j], s.parts[i]
				i++
			}
		}
		large := len(s.parts) - i
		s.parts = append(s.parts, s.parts[i:]...)
		first, second := s.parts[i:i+large], s.parts[i+large:]
		s.each(large, 1, func(w *worker, j int) {
			middle := w.sieve.split(t, first[j])
			first[j].high, second[j].low = middle, middle
		})
	}
	// The largest go first, so that the workers end together.
	slices.SortFunc(s.parts, func(a, b span) int { return b.len() - a.len() })
	s.each(len(s.parts), 1, func(w *worker, i int) { s.parts[i] = w.sieve.run(s.ctx, t, s.parts[i]) })
	slices.SortFunc(s.parts, func(a, b span) int { return a.low - b.low })
	t.gather(s.parts)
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
