package logic

// sides reasons about inside and outside. A walk from cell to cell changes sides
// at each line and not at a cross, so a walk over marked segments tells whether
// its ends are on the same side of the loop. If they are neighbours, that
// settles the segment between them.
func (s *sheet) sides() {
	// Cells that walks join get the same number, negated for the other side.
	groups, group := make([]int32, s.Size()), int32(0)
	var queue []int
	spread := func(start ...int) {
		group++
		for _, cell := range start {
			groups[cell] = group
		}
		for queue = append(queue[:0], start...); len(queue) > 0; {
			cell := queue[len(queue)-1]
			queue = queue[:len(queue)-1]
			for _, segment := range s.Around(cell) {
				if next := 2*segment - cell; s.states[segment] != open && s.OnBoard(segment) && groups[next] == 0 {
					if groups[next] = groups[cell]; s.states[segment] == line {
						groups[next] = -groups[cell]
					}
					queue = append(queue, next)
				}
			}
		}
	}
	spread(s.surroundings()...)
	for cell := range s.Cells() {
		if groups[cell] == 0 {
			spread(cell)
		}
	}

	for _, segment := range s.segments {
		if s.states[segment] != open || s.finished() {
			continue
		}
		_, across := s.Steps(segment)
		a, b := groups[segment-across], groups[segment+across]
		if a != b && a != -b {
			continue
		}
		r, to := sameSide, cross
		if a != b {
			r, to = oppositeSides, line
		}
		s.begin(step{rule: r, at: segment, proof: &proof{grounds: s.walk(segment-across, segment+across)}})
		s.mark(segment, to)
		s.count(unlimited)
	}
}

// surroundings returns the cells of the margin that touch the board.
func (s *sheet) surroundings() []int {
	var cells []int
	for row := 1; row < 2*s.Height; row += 2 {
		cells = append(cells, s.At(row, -1), s.At(row, 2*s.Width+1))
	}
	for column := 1; column < 2*s.Width; column += 2 {
		cells = append(cells, s.At(-1, column), s.At(2*s.Height+1, column))
	}
	return cells
}

// walk returns the marked segments that a shortest walk between two cells passes
// over. There must be one. Going round the outside of the board is free.
func (s *sheet) walk(from, to int) []int {
	type arrival struct{ from, over int }
	arrivals := map[int]arrival{from: {}}
	queue, beenOutside := []int{from}, false
	arrive := func(cell int, by arrival) {
		if _, ok := arrivals[cell]; !ok {
			arrivals[cell], queue = by, append(queue, cell)
		}
	}
	for ; queue[0] != to; queue = queue[1:] {
		cell := queue[0]
		if !s.OnBoard(cell) && !beenOutside {
			beenOutside = true
			for _, next := range s.surroundings() {
				arrive(next, arrival{from: cell})
			}
		}
		for _, segment := range s.Around(cell) {
			if s.states[segment] != open && s.OnBoard(segment) {
				arrive(2*segment-cell, arrival{cell, segment})
			}
		}
	}
	var segments []int
	for cell := to; cell != from; cell = arrivals[cell].from {
		if over := arrivals[cell].over; over != 0 {
			segments = append(segments, over)
		}
	}
	return segments
}
