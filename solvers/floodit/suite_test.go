package floodit

import (
	"math/rand/v2"
	"testing"
)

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
