package floodit

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func TestAnyStartMatchesTheModel(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		corner := anyBoard(5, 5).Draw(t, "board")
		c, err := corner.StartingAt(rapid.IntRange(1, corner.height).Draw(t, "row"), rapid.IntRange(1, corner.width).Draw(t, "column"))
		if err != nil {
			t.Fatal(err)
		}
		b := c.(*Board)
		m, game := modelOf(b), anyGame(t, b)
		if got, want := b.Greedy(), m.greedy(); !bytes.Equal(got, want) {
			t.Fatalf("greedy plays %v, want %v", got, want)
		}
		got, want := mustSearch(t.Context(), t, b, puzzle.SearchOptions{Explain: true, Game: game}), m.shortest()
		if !got.Optimal || len(got.Moves) != want || !m.play(got.Trace()...).over() || len(got.Review.Slips) != len(game)-want {
			t.Fatalf("got %+v with %+v, want a game of %d moves", got, got.Review, want)
		}
		if hint, err := b.Hint(t.Context(), puzzle.Attempt{}); err != nil || want > 0 && !strings.Contains(hint.Message, fmt.Sprint("in ", want)) {
			t.Fatalf("the hint is %+v, %v; want %d moves", hint, err, want)
		}
	})
}

func TestAStartOffTheBoardIsRefused(t *testing.T) {
	for _, place := range [][2]int{{0, 1}, {1, 0}, {3, 1}, {1, 4}} {
		if _, err := mixedBoard(1, 3, 2, 6).StartingAt(place[0], place[1]); err == nil {
			t.Errorf("row and column %v were accepted", place)
		}
	}
}
