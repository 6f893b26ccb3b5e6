package slitherlink

import (
	"bytes"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Mistakes returns the usual ways to get Slitherlink wrong.
func (Problem) Mistakes() []puzzle.Mistake {
	return []puzzle.Mistake{{
		Name: "separate-loops", Habit: "accepts separate loops",
		Advice: "There must be exactly one loop: walk it once, and check that the walk used every drawn segment.",
		Variants: variants(overlooking(separateLoop), func(b *Board) bool {
			return overlooking(separateLoop, noLoop)(b) && b.cluesHold()
		}),
	}, {
		Name: "touching", Habit: "accepts a loop that touches or crosses itself",
		Advice:   "Every dot must have exactly 0 or 2 segments, never 3 or 4.",
		Variants: variants(overlooking(crossing), overlooking(crossing, branch)),
	}, {
		Name: "dead-ends", Habit: "accepts dead ends",
		Advice: "A dot with exactly one segment is a dead end: the line must close, and nothing may lie off it.",
		Variants: variants(inOneLine(overlooking(deadEnd)), inOneLine(overlooking(deadEnd, branch)),
			overlooking(deadEnd), overlooking(deadEnd, branch)),
	}, {
		Name: "empty-board", Habit: "accepts a board with no segment",
		Advice:   "A board with no segment has no loop, so it is INVALID even when its clues hold.",
		Variants: variants(func(b *Board) bool { return overlooking(noLoop)(b) && b.cluesHold() }, overlooking(noLoop)),
	}, {
		Name: "clues-unchecked", Habit: "does not check the clues",
		Advice:   "Count the drawn sides of every cell that holds a digit.",
		Variants: variants(overlooking(wrongClue)),
	}, {
		Name: "zeros-unchecked", Habit: "does not check the clue 0",
		Advice:   "0 is a clue like any other: keep another value for a cell with no clue.",
		Variants: variants(misreading('0', noClue)),
	}, {
		Name: "blank-as-zero", Habit: "reads ? as the clue 0",
		Advice:   "A cell with ? may have any number of sides drawn: skip it.",
		Variants: variants(misreading(noClue, '0')),
	}, {
		Name: "sides-swapped", Habit: "swaps the height and the width",
		Advice: "The height comes first: there are 2H+1 rows of 2W+1 characters.",
		Variants: append(variants(
			func(b *Board) bool { return b.width == b.height && overlooking()(b) },
			func(b *Board) bool { return overlooking()(b.topLeftSquare()) },
		), crashingUnlessSquare),
	}}
}

// A verifier says whether a program takes a board for valid.
type verifier func(*Board) bool

func variants(verifiers ...verifier) []puzzle.Variant {
	programs := make([]puzzle.Variant, len(verifiers))
	for i, accepts := range verifiers {
		programs[i] = func() func(puzzle.Case) string {
			return func(c puzzle.Case) string {
				if accepts(c.(*Board)) {
					return "VALID\n"
				}
				return "INVALID\n"
			}
		}
	}
	return programs
}

// overlooking returns the verifier that is blind to some kinds of fault.
func overlooking(kinds ...string) verifier {
	return func(b *Board) bool {
		valid := true
		b.eachFault(func(f fault) { valid = valid && slices.Contains(kinds, f.kind) })
		return valid
	}
}

func inOneLine(accepts verifier) verifier {
	return func(b *Board) bool { return accepts(b) && len(b.lines()) == 1 }
}

// misreading returns the verifier that takes one character for another.
func misreading(written, read byte) verifier {
	return func(b *Board) bool {
		return overlooking()(&Board{b.width, b.height, bytes.ReplaceAll(b.grid, []byte{written}, []byte{read})})
	}
}

// crashingUnlessSquare swaps the sides in a language that checks its indexes.
func crashingUnlessSquare() func(puzzle.Case) string {
	return func(c puzzle.Case) string {
		if b := c.(*Board); b.width != b.height {
			return ""
		}
		return c.Judge().Output
	}
}

// topLeftSquare is all that loops with swapped bounds see of a board.
func (b *Board) topLeftSquare() *Board {
	side := min(b.width, b.height)
	square := &Board{width: side, height: side}
	for row := range square.stride() {
		square.grid = append(square.grid, b.grid[row*b.stride():][:square.stride()]...)
	}
	return square
}

// cluesHold checks the clues even on a blank board, where the verifier stops.
func (b *Board) cluesHold() bool {
	for cell := range b.eachCell {
		if b.grid[cell] != noClue && b.grid[cell] != b.trueClue(cell) {
			return false
		}
	}
	return true
}
