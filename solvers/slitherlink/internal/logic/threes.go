package logic

// threes applies the two patterns that every player learns first. They depend
// on the clues alone, so one look is enough.
func (s *sheet) threes() {
	for cell := range s.Cells() {
		if s.Clues[cell] != 3 {
			continue
		}
		// Without its far side, one 3 would wrap round the side that they share
		// and leave the other only two.
		for _, step := range [...]int{1, s.Stride} {
			s.pattern(threesSideBySide, cell, cell+2*step, cell-step, cell+3*step)
		}
		// The loop passes their shared dot once, so each 3 gets one side there.
		for _, across := range [...]int{-1, 1} {
			other := cell + 2*s.Stride + 2*across
			s.pattern(threesAtCorner, cell, other, cell-s.Stride, cell-across, other+across, other+s.Stride)
		}
	}
}

// pattern draws the lines, if the other cell holds a 3 and any of them is new.
func (s *sheet) pattern(r rule, cell, other int, lines ...int) {
	if s.Clues[other] != 3 || s.finished() {
		return
	}
	for _, segment := range lines {
		if s.states[segment] == open {
			s.begin(step{rule: r, at: cell, with: other})
			for _, segment := range lines {
				s.mark(segment, line)
			}
			s.count(unlimited)
			return
		}
	}
}
