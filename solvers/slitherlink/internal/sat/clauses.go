package sat

import (
	"cmp"
	"slices"
)

// clauses holds the clauses end to end. Each is its length, its glue, where its
// last watch was found, and its literals, of which the first two are watched: the
// clause needs no attention while neither of them fails.
type clauses struct {
	store []literal
	// watches lists, for each literal, the clauses to visit when it comes true.
	watches [][]watch
	spare   []watch // room for the first watches of each list
	learnt  int     // how many may be forgotten
	quota   int     // of those
}

type watch struct {
	clause  int32
	blocker literal // if it holds, so does the clause
}

const (
	header = 3
	// A learnt clause's glue is the number of levels that it spanned: the fewer,
	// the more useful. This glue marks a clause that must be kept.
	required = 0

	firstQuota = 4000
	quotaStep  = 300
	// maxStore bounds the memory of a long search, in literals.
	maxStore = 4 << 20
)

func newClauses(size int) clauses {
	return clauses{watches: make([][]watch, 2*size), store: make([]literal, 0, 2*size), quota: firstQuota}
}

func (c *clauses) literals(clause int32) []literal {
	return c.store[clause+header:][:c.store[clause]]
}

func (c *clauses) add(literals []literal, glue int) int32 {
	clause := int32(len(c.store))
	c.store = append(append(c.store, literal(len(literals)), literal(glue), 2), literals...)
	c.watch(literals[0], watch{clause, literals[1]})
	c.watch(literals[1], watch{clause, literals[0]})
	if glue != required {
		c.learnt++
	}
	return clause
}

func (c *clauses) watch(l literal, w watch) {
	const room = 4
	list := &c.watches[l.not()]
	if *list == nil {
		if len(c.spare) == 0 {
			c.spare = make([]watch, 128*room)
		}
		*list, c.spare = c.spare[:0:room], c.spare[room:]
	}
	*list = append(*list, w)
}

// require adds a clause that every loop from now on must meet.
func (s *Solver) require(literals []literal) {
	s.backtrack(0)
	if s.impossible = s.impossible || s.propagate() != noConflict; s.impossible || slices.ContainsFunc(literals, s.holds) {
		return
	}
	switch literals = slices.DeleteFunc(literals, s.fails); len(literals) {
	case 0:
		s.impossible = true
	case 1:
		s.set(literals[0].variable(), literals[0].value(), byGuess)
	default:
		s.clauses.add(literals, required)
	}
}

// visitClauses finds a new watch for each clause that has just lost one. A
// clause with none left forces its other watch, or is a conflict.
func (s *Solver) visitClauses(now literal) cause {
	c := &s.clauses
	list, kept := c.watches[now], 0
	s.work += int64(len(list) / 4)
	for n, w := range list {
		if !s.holds(w.blocker) {
			literals := c.literals(w.clause)
			other := literals[0] ^ literals[1] ^ now.not()
			if w.blocker = other; !s.holds(other) {
				literals[0], literals[1] = other, now.not()
				if k := s.unfailing(literals, int(c.store[w.clause+2])); k > 0 {
					literals[1], literals[k], c.store[w.clause+2] = literals[k], now.not(), literal(k)
					c.watch(literals[1], w)
					continue
				}
				if s.fails(other) {
					c.watches[now] = append(list[:kept], list[n:]...)
					return byClause.at(w.clause)
				}
				s.set(other.variable(), other.value(), byClause.at(w.clause))
			}
		}
		list[kept] = w
		kept++
	}
	c.watches[now] = list[:kept]
	return noConflict
}

// unfailing returns the index of an unwatched literal that does not fail, or 0.
// Starting where the last was found keeps a long clause from costing the square
// of its length as its literals fail in turn.
func (s *Solver) unfailing(literals []literal, from int) int {
	for k := from; k < len(literals); k++ {
		if !s.fails(literals[k]) {
			return k
		}
	}
	for k := 2; k < from; k++ {
		if !s.fails(literals[k]) {
			return k
		}
	}
	return 0
}

func (c *clauses) explain(reason []literal, clause int32, forced variable) []literal {
	for _, l := range c.literals(clause) {
		if l.variable() != forced {
			reason = append(reason, l.not())
		}
	}
	return reason
}

func (c *clauses) crowded() bool { return c.learnt > c.quota || len(c.store) > maxStore }

// forget drops the less useful half of the learnt clauses, and those that are
// settled. No guess may be in force, so that no clause is needed as a reason,
// and the rules must have seen the whole trail, so that each clause that is not
// settled has two open literals.
func (s *Solver) forget() {
	c := &s.clauses
	old := clauses{store: c.store}
	var live []int32
	for clause := int32(0); int(clause) < len(old.store); clause += header + int32(old.store[clause]) {
		if !slices.ContainsFunc(old.literals(clause), s.holds) {
			live = append(live, clause)
		}
	}
	slices.SortFunc(live, func(a, b int32) int {
		return cmp.Or(cmp.Compare(old.store[a+1], old.store[b+1]), cmp.Compare(b, a))
	})
	clear(c.watches)
	keep := c.learnt / 2
	c.store, c.learnt, c.quota = make([]literal, 0, len(old.store)), 0, c.quota+quotaStep
	for _, clause := range live {
		if glue := int(old.store[clause+1]); glue == required || c.learnt < keep && len(c.store) < maxStore/2 {
			c.add(slices.DeleteFunc(old.literals(clause), s.fails), glue)
		}
	}
}
