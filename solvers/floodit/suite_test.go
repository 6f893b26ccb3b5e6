package floodit

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

var searchSteps = flag.Int("extremes", 0, "search for extreme boards, with this many `steps` for each")

func gameLength(b *Board) float64 { return float64(len(b.Greedy())) }

// gameWork is the number of tiles that a program repaints in a game, in boards.
func gameWork(b *Board) float64 {
	g, flooded, work := newGame(b), 0, 0
	for _, colour := range b.Greedy() {
		flooded += g.gains[colour-1]
		work += flooded
		g.play(colour)
	}
	return float64(work) / float64(len(b.tiles))
}

func TestStoredBoardsAreExtreme(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	long, slow := Problem{}.Extremes()[0], Problem{}.Extremes()[1]
	for range 20 {
		if moves := gameLength(long.Make(random, contestSide, contestSide).(*Board)); moves < 90 {
			t.Errorf("a long game takes only %v moves", moves)
		}
		if work := gameWork(slow.Make(random, contestSide, contestSide).(*Board)); work < 45 {
			t.Errorf("a slow game repaints only %.0f boards", work)
		}
	}
}

// TestSearchForExtremes prints lines for long-games.txt and slow-games.txt. It
// uses simulated annealing: change a tile or two, keep a better board, and keep
// a worse one with a chance that falls as the search goes on.
//
//	go test ./solvers/floodit -run SearchForExtremes -v -extremes 3000000
func TestSearchForExtremes(t *testing.T) {
	if *searchSteps == 0 {
		t.Skip("give -extremes STEPS to search")
	}
	for seed, score := range []func(*Board) float64{gameLength, gameLength, gameLength, gameWork, gameWork} {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		board := Problem{}.Families()[0].Make(random, contestSide, contestSide).(*Board)
		reached := score(board)
		for step := range *searchSteps {
			next := newBoard(contestSide, contestSide, slices.Clone(board.tiles))
			for range 1 + random.IntN(2) {
				next.tiles[random.IntN(len(next.tiles))] = byte(1 + random.IntN(contestColours))
			}
			temperature := 0.3 * (1 - float64(step)/float64(*searchSteps))
			if s := score(next); random.Float64() < math.Exp((s-reached)/temperature) {
				board, reached = next, s
			}
		}
		fmt.Printf("%.0f moves, work %.0f: %s\n", gameLength(board), gameWork(board), puzzle.FormatMoves(board.tiles))
	}
}
