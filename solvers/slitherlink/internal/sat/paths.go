package sat

import "github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"

// paths refuses early loops. The dot rule keeps the drawn segments in simple
// paths, so it is enough for each end of a path to know the other end and the
// length: a new segment joins two paths in constant time, and a path holds all
// the lines exactly when its length is their number.
type paths struct {
	ends  []end  // for each dot; stale once the dot is in the middle of a path
	joins []join // one for each drawn segment, oldest first

	visited []int64 // for each segment, the last walk that took it
	walk    int64
}

type end struct{ other, length int32 } // a dot with no line is its own other end

type join struct {
	segment variable
	dots    [2]variable // the ends of the new path
	were    [2]end
}

func newPaths(g *grid.Grid) paths {
	// Dots have even indexes and segments odd ones, so halves are unique.
	p := paths{ends: make([]end, g.Size()/2+1), visited: make([]int64, g.Size()/2+1), joins: make([]join, 0, (g.Width+1)*(g.Height+1))}
	for half := range p.ends {
		p.ends[half].other = int32(2 * half)
	}
	return p
}

func (p *paths) undo(height int32) {
	for n := len(p.joins) - 1; n >= int(height); n-- {
		j := &p.joins[n]
		p.ends[j.dots[0]>>1], p.ends[j.dots[1]>>1] = j.were[0], j.were[1]
	}
	p.joins = p.joins[:height]
}

// extendPath adds a drawn segment. If it closes a loop while other lines exist,
// that is a conflict; if one more segment would, that segment is ruled out.
func (s *Solver) extendPath(segment variable, along int32) cause {
	p := &s.paths
	left, right := p.ends[(segment-along)>>1], p.ends[(segment+along)>>1]
	a, b := left.other, right.other
	p.joins = append(p.joins, join{segment, [2]variable{a, b}, [2]end{p.ends[a>>1], p.ends[b>>1]}})
	if a == segment+along {
		if int(left.length)+1 < len(p.joins) {
			return byPath.at(segment)
		}
		return noConflict
	}
	length := left.length + right.length + 1
	p.ends[a>>1], p.ends[b>>1] = end{b, length}, end{a, length}
	if gap := max(a-b, b-a); (gap == 2 || gap == 2*s.stride) && int(length) < len(p.joins) {
		if closing := (a + b) / 2; s.values[closing] == open {
			s.set(closing, no, byPath.at(segment))
		}
	}
	return noConflict
}

// explainPath appends the path through a segment, as it was when that segment
// joined it, and the oldest line that lies elsewhere.
func (s *Solver) explainPath(reason []literal, segment variable) []literal {
	p := &s.paths
	p.walk++
	p.visited[segment>>1], reason = p.walk, append(reason, is(segment, yes))
	along, _ := s.steps(segment)
	newest := s.facts[segment].position
	for _, dot := range [...]variable{segment - along, segment + along} {
		for moved := true; moved; {
			moved = false
			for _, next := range s.around(dot) {
				if s.values[next] == yes && p.visited[next>>1] != p.walk && s.facts[next].position < newest {
					p.visited[next>>1], reason = p.walk, append(reason, is(next, yes))
					dot, moved = 2*next-dot, true
					s.work++
					break
				}
			}
		}
	}
	elsewhere := 0
	for p.visited[p.joins[elsewhere].segment>>1] == p.walk {
		elsewhere++
	}
	return append(reason, is(p.joins[elsewhere].segment, yes))
}
