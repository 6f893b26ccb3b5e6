package grid

// Paths follows lines as they are drawn and taken back. No dot may get a third
// line, so they form simple paths, and it is enough for each end of a path to
// know the other end and the length: a new line joins two paths in constant
// time, and a path holds all the lines exactly when its length is their number.
type Paths struct {
	stride int32
	// ends and ages are indexed by half the index of a dot or a segment.
	ends  []end   // stale once the dot is in the middle of a path
	ages  []int32 // a line's index in joins plus one; 0 for no line
	joins []join
}

type end struct{ other, length int32 } // a dot with no line is its own other end

type join struct {
	segment int32
	dots    [2]int32 // the ends of the new path
	were    [2]end
}

// NewPaths returns the paths of a blank board.
func NewPaths(g *Grid) Paths {
	p := Paths{
		stride: int32(g.Stride), ends: make([]end, g.Size()/2+1), ages: make([]int32, g.Size()/2+1),
		joins: make([]join, 0, (g.Width+1)*(g.Height+1)),
	}
	for half := range p.ends {
		p.ends[half].other = int32(2 * half)
	}
	return p
}

// Len is the number of lines.
func (p *Paths) Len() int { return len(p.joins) }

// Join adds a line, whose dots are one step along from it. It returns the length
// of the line's path, and the segment that would close that path if just one
// would: the line itself if it has closed it, and otherwise 0.
func (p *Paths) Join(segment, along int32) (length int, closing int32) {
	left, right := p.ends[(segment-along)>>1], p.ends[(segment+along)>>1]
	a, b := left.other, right.other
	p.joins = append(p.joins, join{segment, [2]int32{a, b}, [2]end{p.ends[a>>1], p.ends[b>>1]}})
	p.ages[segment>>1] = int32(len(p.joins))
	if a == segment+along {
		return int(left.length) + 1, segment
	}
	total := left.length + right.length + 1
	p.ends[a>>1], p.ends[b>>1] = end{b, total}, end{a, total}
	if gap := max(a-b, b-a); total > 1 && (gap == 2 || gap == 2*p.stride) {
		closing = (a + b) / 2
	}
	return int(total), closing
}

// Undo takes back all but the oldest lines.
func (p *Paths) Undo(lines int) {
	for n := len(p.joins) - 1; n >= lines; n-- {
		j := &p.joins[n]
		p.ends[j.dots[0]>>1], p.ends[j.dots[1]>>1], p.ages[j.segment>>1] = j.were[0], j.were[1], 0
	}
	p.joins = p.joins[:lines]
}

// Through appends the lines of the path through a line, as it was when that line
// joined it. It also returns the oldest line that lay elsewhere, or 0.
func (p *Paths) Through(lines []int32, segment int32) (path []int32, elsewhere int32) {
	age, from := p.ages[segment>>1], len(lines)
	along := [2]int32{1, p.stride}[segment/p.stride%2]
	lines = append(lines, segment)
	// The walk negates the age of each line that it takes.
	for _, dot := range [...]int32{segment - along, segment + along} {
		for moved := true; moved; {
			moved = false
			for _, next := range [...]int32{dot - 1, dot + 1, dot - p.stride, dot + p.stride} {
				if a := p.ages[next>>1]; 0 < a && a < age {
					p.ages[next>>1], lines = -a, append(lines, next)
					dot, moved = 2*next-dot, true
					break
				}
			}
		}
	}
	for _, j := range p.joins[:age-1] {
		if p.ages[j.segment>>1] > 0 {
			elsewhere = j.segment
			break
		}
	}
	for _, line := range lines[from+1:] {
		p.ages[line>>1] *= -1
	}
	return lines, elsewhere
}
