package floodit

import (
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Mistakes returns the usual ways to get Flood-It wrong.
func (Problem) Mistakes() []puzzle.Mistake {
	return []puzzle.Mistake{{
		Name: "highest-tie", Habit: "breaks ties by the highest colour",
		Advice:   "Try the colours from 1 to 6, and replace the best only on a strictly larger gain.",
		Variants: variants(highestTie),
	}, {
		Name: "rim-only", Habit: "counts only the tiles next to the flood",
		Advice: "A move takes whole regions: follow each colour beyond the tiles that touch the flood.",
		Variants: variants(
			counting(func(t waitingTile) int { return min(t.contacts, 1) }),
			counting(func(t waitingTile) int { return t.contacts })),
	}, {
		Name: "regions-not-tiles", Habit: "counts regions, not tiles",
		Advice:   "Weigh each region that a move takes by its number of tiles.",
		Variants: variants(counting(func(t waitingTile) int { return t.leads })),
	}, {
		Name: "counted-twice", Habit: "counts a tile twice",
		Advice: "A tile can be reached from several sides: mark it as seen at the moment you count it.",
		Variants: variants(
			counting(func(t waitingTile) int { return t.contacts * t.region }),
			counting(func(t waitingTile) int { return min(t.contacts, 1) * t.region }),
			counting(func(t waitingTile) int { return max(t.contacts, 1) }),
			counting(func(t waitingTile) int { return t.contacts + t.links })),
	}, {
		Name: "through-corners", Habit: "floods through corners",
		Advice:   "Tiles join through their sides only: look at four neighbours, not eight.",
		Variants: variants(throughCorners),
	}, {
		Name: "move-when-finished", Habit: "makes a move on a finished board",
		Advice: "Test for one colour before each move, the first included: such a board takes 0 moves.",
		Variants: variants(
			atLeastOneMove(func(byte) byte { return 1 }),
			atLeastOneMove(func(own byte) byte { return own }),
			atLeastOneMove(func(own byte) byte { return 1 + 1/own }), // the lowest other colour
			func(b *Board) []byte { return append(b.Greedy(), 1) }),
	}, {
		Name: "counts-carried", Habit: "carries its counts from case to case",
		Advice:   "Set the number of moves and all six counts to 0 at the start of each case.",
		Variants: []puzzle.Variant{carrying(false, true), carrying(true, true), carrying(true, false)},
	}}
}

// A strategy plays a whole game.
type strategy func(*Board) []byte

// variants returns a program for each strategy, which reports its games rightly.
func variants(strategies ...strategy) []puzzle.Variant {
	programs := make([]puzzle.Variant, len(strategies))
	for i, play := range strategies {
		programs[i] = reporting(play, false, false)
	}
	return programs
}

func carrying(moves, counts bool) puzzle.Variant { return reporting((*Board).Greedy, moves, counts) }

// reporting returns a program that prints a strategy's games, and may forget to
// clear its totals between them.
func reporting(play strategy, keepMoves, keepCounts bool) puzzle.Variant {
	return func() func(puzzle.Case) string {
		moves, counts := 0, make([]int, puzzle.MaxColours)
		return func(c puzzle.Case) string {
			if !keepMoves {
				moves = 0
			}
			if !keepCounts {
				clear(counts)
			}
			b := c.(*Board)
			for _, colour := range play(b) {
				moves++
				counts[colour-1]++
			}
			return string(appendCounts(nil, moves, counts[:b.colours]))
		}
	}
}

func highestTie(b *Board) []byte {
	var moves []byte
	for g := newGame(b); !g.finished(); {
		colour, most := len(g.gains), slices.Max(g.gains)
		for g.gains[colour-1] < most {
			colour--
		}
		moves = append(moves, byte(colour))
		g.play(byte(colour))
	}
	return moves
}

// atLeastOneMove picks a move for a board that starts as one colour.
func atLeastOneMove(pick func(own byte) byte) strategy {
	return func(b *Board) []byte {
		if moves := b.Greedy(); len(moves) > 0 {
			return moves
		}
		return []byte{pick(b.tiles[0])}
	}
}
