package sat

// extendPath adds a drawn segment. If it closes a loop while other lines exist,
// that is a conflict; if one more segment would, that segment is ruled out.
//
// A loop that holds all the lines may close. Any lines drawn after it must close
// a loop too, and that one is the conflict.
func (s *Solver) extendPath(segment variable, along int32) cause {
	switch length, closing := s.paths.Join(segment, along); {
	case length == s.paths.Len():
	case closing == segment:
		return byPath.at(segment)
	case s.values[closing] == open:
		s.set(closing, no, byPath.at(segment))
	}
	return noConflict
}

// explainPath appends the path through a segment, and one line that lies elsewhere.
func (s *Solver) explainPath(reason []literal, segment variable) []literal {
	path, elsewhere := s.paths.Through(s.analysis.path[:0], segment)
	s.analysis.path = path
	s.work += int64(len(path))
	for _, line := range path {
		reason = append(reason, is(line, yes))
	}
	return append(reason, is(elsewhere, yes))
}
