package logic

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// mostGrounds is how much of a path or a walk a deduction shows. Without a limit
// the deductions of a large board would grow with the square of its area.
const mostGrounds = 100

// deduction puts step n into words.
func (s *sheet) deduction(n int) puzzle.Deduction {
	st := s.steps[n]
	d := puzzle.Deduction{Reason: s.reason(st, s.marksOf(n))}
	for _, segment := range s.marksOf(n) {
		if s.states[segment] == line {
			d.Lines = append(d.Lines, s.Place(segment))
		} else {
			d.Crosses = append(d.Crosses, s.Place(segment))
		}
	}
	switch st.rule {
	case searched, chosen, unsolvable:
	case earlyLoop, closedEarly, closedShort, sameSide, oppositeSides:
		grounds := s.appendGrounds(nil, n)
		d.Because = s.Places(grounds[:min(len(grounds), mostGrounds)])
	case supposed:
		for _, link := range st.proof.chain {
			if p := s.Place(link.at); !slices.Contains(d.Because, p) {
				d.Because = append(d.Because, p)
			}
		}
	default:
		d.Because = []puzzle.Place{s.Place(st.at)}
	}
	if st.with != 0 {
		d.Because = append(d.Because, s.Place(st.with))
	}
	return d
}

// name names a place, and a clue by its number.
func (s *sheet) name(place int) string {
	p := s.Place(place)
	if p.Part == puzzle.Cell {
		return fmt.Sprintf("the %d in row %d, column %d", s.Clues[place], p.Row, p.Column)
	}
	return p.String()
}

func (s *sheet) reason(st step, marks []int) string {
	at := s.name(st.at)
	var text string
	switch st.rule {
	case clueMet:
		text = fmt.Sprintf("%s has its %s, so cross out the rest", at, puzzle.Count(int(s.Clues[st.at]), "line"))
		if s.Clues[st.at] == 0 {
			text = at + " takes no lines, so cross out its sides"
		}
	case clueNeedsRest:
		text = at + " needs every side that it has left, so draw them"
		if len(marks) == 1 {
			text = at + " needs one more line and has one side left, so draw it"
		}
	case dotFull:
		text = at + " has its two lines, so cross out the other ways from it"
	case onlyWayOn:
		text = "the line that reaches " + at + " has only one way on, so draw it"
	case deadEnd:
		text = "a line to " + at + " would have no way on, so cross it out"
	case earlyLoop:
		text = s.name(marks[0]) + " would close a loop that leaves other lines out, so cross it out"
	case threesSideBySide:
		text = at + " has another 3 next to it. Without its far side, either would leave the other only two sides, so draw both far sides"
	case threesAtCorner:
		text = at + " meets another 3 at a corner. Each can have only one line at that dot, so draw the two far sides of each"
	case sameSide, oppositeSides:
		text = s.sidesReason(st)
	case supposed:
		text = s.suppositionReason(st)
	case searched:
		text = "no simple rule applies here, but trying every possibility shows that the loop needs " + at + ", so draw it"
	case chosen:
		text = "the loop can be finished in more than one way, so this is a choice: one way uses " + at
	case unsolvable:
		text = "trying every possibility shows that the clues have no solution"
	default:
		text = "the clues have no solution: " + s.consequence(st)
	}
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

func (s *sheet) sidesReason(st step) string {
	lines := 0
	for _, segment := range st.proof.grounds {
		if s.states[segment] == line {
			lines++
		}
	}
	conclusion := "Both sides are inside the loop or both are outside, so cross it out"
	if st.rule == oppositeSides {
		conclusion = "One side is inside the loop and the other is outside, so draw it"
	}
	return fmt.Sprintf("a walk from one side of %s to the other, over lines and crosses only, passes %s. %s",
		s.name(st.at), puzzle.Count(lines, "line"), conclusion)
}

func (s *sheet) suppositionReason(st step) string {
	supposing, conclusion := "a line", "cross it out"
	if s.states[st.at] == line {
		supposing, conclusion = "crossed out", "draw it"
	}
	chain := st.proof.chain
	var links []string
	if len(chain) > short.length {
		links = append(links, fmt.Sprintf("%d steps would be forced, starting where %s", len(chain)-1, s.consequence(chain[0])))
		chain = chain[len(chain)-1:]
	}
	for _, link := range chain {
		links = append(links, s.consequence(link))
	}
	if len(links) > 1 {
		links[len(links)-1] = "and so " + links[len(links)-1]
	}
	return fmt.Sprintf("suppose that %s were %s. Then %s. That cannot be, so %s",
		s.name(st.at), supposing, strings.Join(links, "; "), conclusion)
}

// consequence tells a step that follows from a supposition.
func (s *sheet) consequence(st step) string {
	at := s.name(st.at)
	switch st.rule {
	case clueMet:
		return at + " would take no more lines"
	case clueNeedsRest:
		return at + " would need all its other sides"
	case dotFull:
		return at + " would have its two lines"
	case onlyWayOn:
		return "the line at " + at + " would have one way on"
	case deadEnd:
		return "no line could pass " + at
	case earlyLoop:
		return "the path along " + at + " would have to stay open"
	case clueOver:
		return at + " would have too many lines"
	case clueShort:
		return at + " would have too few sides left"
	case branches:
		return "the line would branch at " + at
	case stranded:
		return "the line would come to a dead end at " + at
	case closedShort:
		return "the loop would close before " + s.name(st.with) + " had its lines"
	default:
		return "a loop would close and leave other lines out"
	}
}
