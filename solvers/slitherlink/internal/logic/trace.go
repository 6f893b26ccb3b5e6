package logic

import "slices"

// trace returns, in order, the steps from first on that step last depends on,
// with itself; and the older marks that those steps rest on.
func (s *sheet) trace(last, first int) (steps, grounds []int) {
	s.traces++
	s.traced = append(s.traced, make([]int, max(0, len(s.steps)-len(s.traced)))...)
	steps = append(make([]int, 0, 8), last)
	for n := 0; n < len(steps); n++ {
		kept := len(grounds)
		grounds = s.appendGrounds(grounds, steps[n])
		for _, segment := range grounds[kept:] {
			switch earlier := int(s.stepOf[segment]); {
			case earlier < first:
				grounds[kept] = segment
				kept++
			case s.traced[earlier] != s.traces:
				s.traced[earlier], steps = s.traces, append(steps, earlier)
			}
		}
		grounds = grounds[:kept]
	}
	slices.Sort(steps)
	return steps, grounds
}

// appendGrounds appends the marks that step n rests on.
func (s *sheet) appendGrounds(grounds []int, n int) []int {
	st := s.steps[n]
	var needs state // a set: line and cross are one bit each
	switch st.rule {
	case clueMet, clueOver, dotFull, branches:
		needs = line
	case clueNeedsRest, clueShort, deadEnd:
		needs = cross
	case onlyWayOn, stranded:
		needs = line | cross
	case earlyLoop, closedEarly, closedShort:
		path, elsewhere := s.paths.Through(nil, int32(st.at))
		for _, segment := range path {
			grounds = append(grounds, int(segment))
		}
		if elsewhere != 0 {
			grounds = append(grounds, int(elsewhere))
		}
		return grounds
	case sameSide, oppositeSides, supposed:
		return append(grounds, st.proof.grounds...)
	default:
		return grounds
	}
	for _, segment := range s.Around(st.at) {
		if s.states[segment]&needs != 0 && int(s.stepOf[segment]) < n {
			grounds = append(grounds, segment)
		}
	}
	return grounds
}
