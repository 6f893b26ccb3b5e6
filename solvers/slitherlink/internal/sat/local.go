package sat

import (
	"math/bits"
)

// A kind is what stands at a place. A cell with the clue n is cellKind+1+n.
type kind uint8

const (
	marginKind kind = iota
	horizontalKind
	verticalKind
	dotKind
	cellKind
	kindCount = cellKind + 6
)

// A countTable takes the kind of a dot or cell and the values of its four
// segments, two bits each, to the values that are forced on the open ones.
type countTable [kindCount][256]uint8

// broken is the entry for segments that no completion can satisfy.
const broken = 0xFF

var counts = newCountTable()

func newCountTable() *countTable {
	var table countTable
	for k := dotKind; k < kindCount; k++ {
		for state := range 256 {
			table[k][state] = forcedBy(k, uint8(state))
		}
	}
	return &table
}

// forcedBy tries each way to finish four segments, and returns what the ways
// that meet the rule agree on.
func forcedBy(k kind, state uint8) uint8 {
	if k == cellKind {
		return 0
	}
	agreed := uint8(broken)
	for drawn := range uint8(16) {
		var finished uint8
		for side := range 4 {
			finished |= (no - drawn>>side&1) << (2 * side)
		}
		lines := bits.OnesCount8(drawn)
		legal := k == dotKind && (lines == 0 || lines == 2) || lines == int(k)-int(cellKind)-1
		if legal && state&^finished == 0 {
			agreed &= finished
		}
	}
	if agreed == broken {
		return broken
	}
	return agreed &^ state
}

func (s *Solver) around(place variable) [4]variable {
	return [4]variable{place - 1, place + 1, place - s.stride, place + s.stride}
}

// steps returns how far a segment is from its dots, and from its cells.
func (s *Solver) steps(segment variable) (along, across int32) {
	if s.kinds[segment] == horizontalKind {
		return 1, s.stride
	}
	return s.stride, 1
}

// propagate applies the rules to each new fact, until none is new or there is
// a conflict.
func (s *Solver) propagate() cause {
	for s.propagated < len(s.trail) {
		l := s.trail[s.propagated]
		s.propagated++
		s.work++
		var conflict cause
		switch v := l.variable(); s.kinds[v] {
		case horizontalKind:
			conflict = s.afterSegment(v, 1, s.stride)
		case verticalKind:
			conflict = s.afterSegment(v, s.stride, 1)
		case dotKind:
			conflict = s.count(v + s.stride + 1)
		default:
			conflict = s.afterCell(v)
		}
		if conflict == noConflict && len(s.clauses.watches[l]) > 0 {
			conflict = s.visitClauses(l)
		}
		if conflict != noConflict {
			return conflict
		}
	}
	return noConflict
}

func (s *Solver) afterSegment(segment variable, along, across int32) cause {
	for _, place := range [...]variable{segment - along, segment + along, segment - across, segment + across} {
		if k := s.kinds[place]; k == dotKind || k > cellKind {
			if conflict := s.count(place); conflict != noConflict {
				return conflict
			}
		}
	}
	if conflict := s.colour(segment, across); conflict != noConflict {
		return conflict
	}
	if s.values[segment] == yes {
		if conflict := s.extendPath(segment, along); conflict != noConflict {
			return conflict
		}
	}
	if s.distance.from != nil {
		return s.measure(segment)
	}
	return noConflict
}

func (s *Solver) afterCell(cell variable) cause {
	for _, step := range [...]int32{-1, 1, -s.stride, s.stride} {
		if conflict := s.colour(cell+step, step); conflict != noConflict {
			return conflict
		}
	}
	return s.extendWall(cell)
}

// count applies the rule of a dot or a clue.
func (s *Solver) count(place variable) cause {
	values, k := s.values, s.kinds[place]
	state := values[place-1] | values[place+1]<<2 | values[place-s.stride]<<4 | values[place+s.stride]<<6
	forced := counts[k][state]
	if forced == 0 || s.switched && k != dotKind && values[s.switchOf(place)] != yes {
		return noConflict
	}
	why := byCount.at(place)
	if forced == broken {
		return why
	}
	for _, segment := range s.around(place) {
		if val := forced & 3; val != open {
			s.set(segment, val, why)
		}
		forced >>= 2
	}
	return noConflict
}

// explainCount appends the facts at a dot or clue that forced a segment, or
// that conflict. It leaves out any that the rule can do without.
func (s *Solver) explainCount(reason []literal, place, forced variable) []literal {
	segments, table := s.around(place), &counts[s.kinds[place]]
	state, wanted := uint8(0), uint8(broken)
	for side, segment := range segments {
		if segment == forced {
			wanted = s.values[segment] << (2 * side)
		} else if forced == noVariable || s.facts[segment].level == 0 || s.facts[segment].position < s.facts[forced].position {
			state |= s.values[segment] << (2 * side)
		}
	}
	for side, segment := range segments {
		without := state &^ (3 << (2 * side))
		switch {
		case without == state || s.facts[segment].level == 0:
		case table[without]&wanted == wanted:
			state = without
		default:
			reason = append(reason, s.current(segment))
		}
	}
	if s.switched && s.kinds[place] != dotKind {
		reason = append(reason, is(s.switchOf(place), yes))
	}
	return reason
}

// colour applies the rule that an even number of a segment and its two cells
// are yes.
func (s *Solver) colour(segment variable, across int32) cause {
	line, before, after := s.values[segment], s.values[segment-across], s.values[segment+across]
	// Where just one is open, it is yes if the other two differ.
	third := no - (line^before^after)&1
	switch known := (line+1)>>1 | (before+1)&2 | (after+1)&2<<1; known {
	case 0b110:
		s.set(segment, third, byColour.at(segment))
	case 0b101:
		s.set(segment-across, third, byColour.at(segment))
	case 0b011:
		s.set(segment+across, third, byColour.at(segment))
	case 0b111:
		if third == yes {
			return byColour.at(segment)
		}
	}
	return noConflict
}

func (s *Solver) explainColour(reason []literal, segment, forced variable) []literal {
	_, across := s.steps(segment)
	for _, v := range [...]variable{segment, segment - across, segment + across} {
		if v != forced {
			reason = append(reason, s.current(v))
		}
	}
	return reason
}
