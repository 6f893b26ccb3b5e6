package slitherlink

import (
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// The kinds of [puzzle.Fault].
const (
	noLoop       = "no-loop"
	deadEnd      = "dead-end"
	branch       = "branch"
	crossing     = "crossing"
	separateLoop = "separate-loop"
	wrongClue    = "wrong-clue"
)

// A fault is a broken rule that has not been put into words.
type fault struct {
	kind     string
	at       int   // the index of a dot or a cell
	segments []int // of a separate loop
}

// Judge verifies the drawing.
func (b *Board) Judge() puzzle.Judgement {
	j := puzzle.Judgement{Verdict: puzzle.Valid, Output: "VALID\n", Summary: "one loop, every clue met", Width: b.width, Height: b.height}
	count := 0
	b.eachFault(func(f fault) {
		count++
		if !slices.Contains(j.Faults, f.kind) {
			j.Faults = append(j.Faults, f.kind)
		}
	})
	if count > 0 {
		j.Verdict, j.Output, j.Summary = puzzle.Invalid, "INVALID\n", puzzle.Count(count, "fault")
	}
	if slices.Contains(j.Faults, noLoop) {
		j.Summary = "a puzzle, with no segment drawn yet"
	}
	return j
}

// Faults returns every broken rule with its place; a valid board has none.
func (b *Board) Faults() []puzzle.Fault {
	// A board may have 33,000, and a list that grows to that is made many times over.
	count := 0
	b.eachFault(func(fault) { count++ })
	faults := make([]puzzle.Fault, 0, count)
	b.eachFault(func(f fault) { faults = append(faults, b.explain(f)) })
	return faults
}

// eachFault is the verifier. A blank board has one fault, since its unmet clues
// say nothing more.
func (b *Board) eachFault(report func(fault)) {
	lines := b.lines()
	if len(lines) == 0 {
		report(fault{kind: noLoop})
		return
	}
	// The largest line stands for the loop. An open line beside it shows as its
	// dead ends, so only a closed one needs a fault of its own.
	for _, line := range lines[1:] {
		if line.closed {
			report(fault{kind: separateLoop, at: line.start, segments: line.segments})
		}
	}
	for row := range 2*b.height + 1 {
		for column := row % 2; column < b.stride(); column += 2 {
			i := row*b.stride() + column
			if n := b.around(row, column); refused[b.grid[i]]>>n&1 == 1 {
				kind := wrongClue
				if b.grid[i] == dot {
					kind = [...]string{1: deadEnd, 3: branch, 4: crossing}[n]
				}
				report(fault{kind: kind, at: i})
			}
		}
	}
}

// Drawings are too irregular for a processor to predict, so the verifier looks
// these up where it would otherwise branch.
var (
	// refused has bit n set if a dot or a clue may not have n segments next to it.
	refused = [256]uint8{dot: 0b11010, '0': 0b11110, '1': 0b11101, '2': 0b11011, '3': 0b10111, '4': 0b01111}
	ink     = [256]uint8{horizontal: 1, vertical: 1}
)

// around counts the drawn segments next to a dot or a cell.
func (b *Board) around(row, column int) int {
	i, n := row*b.stride()+column, uint8(0)
	if column > 0 {
		n += ink[b.grid[i-1]]
	}
	if column < 2*b.width {
		n += ink[b.grid[i+1]]
	}
	if row > 0 {
		n += ink[b.grid[i-b.stride()]]
	}
	if row < 2*b.height {
		n += ink[b.grid[i+b.stride()]]
	}
	return int(n)
}

func (b *Board) explain(f fault) puzzle.Fault {
	at := b.place(f.at)
	explained := puzzle.Fault{Kind: f.kind, Places: []puzzle.Place{at}}
	switch f.kind {
	case noLoop:
		explained.Message, explained.Places = "There is no loop: no segment is drawn.", []puzzle.Place{}
	case deadEnd:
		explained.Message = fmt.Sprintf("The line comes to a dead end at %v.", at)
	case branch:
		explained.Message = fmt.Sprintf("The line branches at %v: three segments meet.", at)
	case crossing:
		explained.Message = fmt.Sprintf("The line crosses or touches itself at %v: four segments meet.", at)
	case separateLoop:
		explained.Message = fmt.Sprintf("A separate loop of %d segments runs through %v.", len(f.segments), at)
		explained.Places = b.places(f.segments)
	case wrongClue:
		sides := b.around(f.at/b.stride(), f.at%b.stride())
		explained.Message = fmt.Sprintf("The clue %c in row %d, column %d has %s drawn.", b.grid[f.at], at.Row, at.Column, puzzle.Count(sides, "side"))
	}
	return explained
}
