package sat

import "github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"

// distance keeps the loop near a drawing.
type distance struct {
	from        grid.Drawing // nil for no limit
	limit       int
	differences []literal // the segments that differ from it, oldest first
}

// within rules out, for good, the loops that differ from the drawing in more
// than limit segments. Later calls must give the same drawing and no higher
// limit, because what was learnt under this one is kept.
func (s *Solver) within(drawing grid.Drawing, limit int) {
	s.backtrack(0)
	s.distance = distance{from: drawing, limit: limit}
	for _, l := range s.trail[:s.propagated] {
		if k := s.kinds[l.variable()]; k == horizontalKind || k == verticalKind {
			s.measure(l.variable())
		}
	}
	s.impossible = s.impossible || len(s.distance.differences) > limit
}

func (s *Solver) measure(segment variable) cause {
	d := &s.distance
	if s.values[segment] != markValue(d.from[segment]) {
		if d.differences = append(d.differences, s.current(segment)); len(d.differences) > d.limit {
			return byDistance
		}
	}
	return noConflict
}

func markValue(line bool) value {
	if line {
		return yes
	}
	return no
}
