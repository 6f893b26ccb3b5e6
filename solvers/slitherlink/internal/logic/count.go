package logic

import "github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"

// count applies the counting rules next to each new mark, oldest first, until
// nothing more follows or there are that many steps.
func (s *sheet) count(steps int) {
	for s.counted < len(s.trail) && len(s.steps) < steps && !s.finished() {
		segment := s.trail[s.counted]
		s.counted++
		along, across := s.Steps(segment)
		s.countDot(segment - along)
		s.countDot(segment + along)
		s.countClue(segment - across)
		s.countClue(segment + across)
		if s.states[segment] == line && !s.broken {
			s.followPath(segment, along)
		}
	}
}

// tally counts the lines and the open segments next to a dot or a cell.
func (s *sheet) tally(place int) (lines, opens int) {
	a, b, c, d := s.states[place-1], s.states[place+1], s.states[place-s.Stride], s.states[place+s.Stride]
	lines = int(a&line + b&line + c&line + d&line)
	return lines, 4 - lines - int((a&cross+b&cross+c&cross+d&cross)/cross)
}

// markAround marks the open segments next to a dot or a cell, as one step.
func (s *sheet) markAround(r rule, place int, to state) {
	s.begin(step{rule: r, at: place})
	for _, segment := range s.Around(place) {
		s.mark(segment, to)
	}
}

func (s *sheet) countDot(dot int) {
	switch lines, opens := s.tally(dot); {
	case s.broken:
	case lines > 2:
		s.fail(step{rule: branches, at: dot})
	case lines == 1 && opens == 0:
		s.fail(step{rule: stranded, at: dot})
	case lines == 2 && opens > 0:
		s.markAround(dotFull, dot, cross)
	case lines == 1 && opens == 1:
		s.markAround(onlyWayOn, dot, line)
	case lines == 0 && opens == 1:
		s.markAround(deadEnd, dot, cross)
	}
}

func (s *sheet) countClue(cell int) {
	clue := int(s.Clues[cell])
	if clue == grid.NoClue || s.broken {
		return
	}
	switch lines, opens := s.tally(cell); {
	case lines > clue:
		s.fail(step{rule: clueOver, at: cell})
	case lines+opens < clue:
		s.fail(step{rule: clueShort, at: cell})
	case opens == 0:
	case lines == clue:
		s.markAround(clueMet, cell, cross)
	case lines+opens == clue:
		s.markAround(clueNeedsRest, cell, line)
	}
}

// followPath keeps a path from closing too soon, and notices the finished loop.
func (s *sheet) followPath(segment, along int) {
	length, closing := s.paths.Join(int32(segment), int32(along))
	switch {
	case int(closing) == segment:
		s.closeLoop(segment, length)
	case length < s.paths.Len() && s.states[closing] == open:
		s.begin(step{rule: earlyLoop, at: segment})
		s.mark(int(closing), cross)
	}
}

func (s *sheet) closeLoop(segment, length int) {
	others := length < s.paths.Len()
	for _, waiting := range s.trail[s.counted:] {
		others = others || s.states[waiting] == line
	}
	if others {
		s.fail(step{rule: closedEarly, at: segment})
		return
	}
	for cell := range s.Cells() {
		if lines, _ := s.tally(cell); lines < int(s.Clues[cell]) {
			s.fail(step{rule: closedShort, at: segment, with: cell})
			return
		}
	}
	s.solved = true
}
