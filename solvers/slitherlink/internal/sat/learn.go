package sat

import "slices"

// noVariable is a place in the margin. Given as the forced variable, it asks for
// the reason of a conflict.
const noVariable variable = 0

// analysis is the scratch space for learning from a conflict.
type analysis struct {
	marks   []mark // for each variable; all unmarked between conflicts
	marked  []variable
	clause  []literal
	path    []variable
	reasons []literal // a stack
	spanned []bool    // for each level, whether the clause has a literal of it
}

type mark uint8

const (
	unmarked mark = iota
	implied       // it is in the clause, or follows from facts that are
	independent
)

func (a *analysis) mark(v variable, m mark) { a.marks[v], a.marked = m, append(a.marked, v) }

func (a *analysis) unmarkAll() {
	for _, v := range a.marked {
		a.marks[v] = unmarked
	}
	a.marked = a.marked[:0]
}

// explain appends the facts that made a rule force a variable, all older than
// it, or the facts of a conflict.
func (s *Solver) explain(reason []literal, why cause, forced variable) []literal {
	switch why.rule() {
	case byClause:
		return s.clauses.explain(reason, why.place(), forced)
	case byCount:
		return s.explainCount(reason, why.place(), forced)
	case byColour:
		return s.explainColour(reason, why.place(), forced)
	case byPath:
		return s.explainPath(reason, why.place())
	case byWall:
		return s.walls.explain(reason, why.place())
	default:
		return append(reason, s.distance.differences...)
	}
}

// learn replaces the newest facts of a conflict with their reasons until only
// one is of the last level. Those facts cannot all hold, so it goes back to
// where the rest hold and sets that one the other way.
func (s *Solver) learn(conflict cause) {
	a := &s.analysis
	level := int32(len(s.levels))
	a.clause = append(a.clause[:0], 0)
	v, position := noVariable, len(s.trail)
	for why, pending := conflict, 0; v == noVariable || pending > 0; why = s.facts[v].cause {
		a.reasons = s.explain(a.reasons[:0], why, v)
		s.work += int64(len(a.reasons))
		for _, l := range a.reasons {
			u := l.variable()
			if a.marks[u] != unmarked || s.facts[u].level == 0 {
				continue
			}
			a.mark(u, implied)
			s.order.blame(u)
			if s.facts[u].level == level {
				pending++
			} else {
				a.clause = append(a.clause, l.not())
			}
		}
		for position--; a.marks[s.trail[position].variable()] == unmarked; {
			position--
		}
		v = s.trail[position].variable()
		pending--
	}
	forced := s.trail[position].not()
	a.clause[0] = forced
	glue := s.shorten()
	a.unmarkAll()
	s.order.age()

	if len(a.clause) == 1 {
		s.backtrack(0)
		s.set(forced.variable(), forced.value(), byGuess)
		return
	}
	// The newest of the rest is the second watch.
	for n := 2; n < len(a.clause); n++ {
		if s.levelOf(a.clause[n]) > s.levelOf(a.clause[1]) {
			a.clause[1], a.clause[n] = a.clause[n], a.clause[1]
		}
	}
	s.backtrack(s.levelOf(a.clause[1]))
	s.set(forced.variable(), forced.value(), byClause.at(s.clauses.add(a.clause, glue)))
}

func (s *Solver) levelOf(l literal) int { return int(s.facts[l.variable()].level) }

// shorten drops the literals of the new clause that follow from the others, and
// returns its glue.
func (s *Solver) shorten() (glue int) {
	a := &s.analysis
	a.spanned = slices.Grow(a.spanned[:0], len(s.levels)+1)[:len(s.levels)+1]
	clear(a.spanned)
	for _, l := range a.clause {
		if level := s.levelOf(l); !a.spanned[level] {
			a.spanned[level] = true
			glue++
		}
	}
	rest := slices.DeleteFunc(a.clause[1:], func(l literal) bool { return s.follows(l.variable(), 0) })
	a.clause = a.clause[:1+len(rest)]
	return glue
}

// follows reports whether a fact's reasons all lead back to the clause.
func (s *Solver) follows(v variable, depth int) bool {
	const maxDepth = 64
	a, f := &s.analysis, s.facts[v]
	if f.cause == byGuess || !a.spanned[f.level] || depth > maxDepth {
		return false
	}
	base := len(a.reasons)
	a.reasons = s.explain(a.reasons, f.cause, v)
	s.work++
	all := true
	for n := base; all && n < len(a.reasons); n++ {
		u := a.reasons[n].variable()
		if s.facts[u].level == 0 {
			continue
		}
		if a.marks[u] == unmarked {
			if s.follows(u, depth+1) {
				a.mark(u, implied)
			} else {
				a.mark(u, independent)
			}
		}
		all = a.marks[u] == implied
	}
	a.reasons = a.reasons[:base]
	return all
}

// blameAssumptions traces facts that cannot all hold back to the assumptions.
func (s *Solver) blameAssumptions(facts []literal) {
	a := &s.analysis
	for n := 0; n < len(facts); n++ {
		v := facts[n].variable()
		if a.marks[v] != unmarked || s.facts[v].level == 0 {
			continue
		}
		a.mark(v, implied)
		if why := s.facts[v].cause; why == byGuess {
			s.blamed = append(s.blamed, facts[n])
		} else {
			facts = s.explain(facts, why, v)
		}
	}
	a.unmarkAll()
}
