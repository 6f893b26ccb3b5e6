package floodit

import (
	"context"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

var _ interface {
	puzzle.Searcher
	puzzle.Hinter
} = (*Board)(nil)

// mustSearch returns a game that Verify accepts.
func mustSearch(ctx context.Context, t rapid.TB, b *Board, options puzzle.SearchOptions) *puzzle.BestGame {
	t.Helper()
	f, err := b.Search(ctx, options)
	if err == nil {
		err = b.Verify(f)
	}
	if err != nil {
		t.Fatalf("%v\n%v", err, b)
	}
	return f.BestGame
}

// A fuse is a context that ends when it has been asked so many times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestOptimalMatchesBreadthFirstSearch(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		b := rapid.OneOf(anyBoard(6, 4), anyBoard(5, 6), anyBoard(4, 12)).Draw(t, "board")
		got, m := mustSearch(t.Context(), t, b, puzzle.SearchOptions{Width: 1}), modelOf(b)
		if want := m.shortest(); !got.Optimal || len(got.Moves) != want || !m.play(got.Trace()...).over() {
			t.Fatalf("got %+v, want a game of %d moves", got, want)
		}
	})
}

func TestBoundNeverPassesTheTrueDistance(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		b := rapid.OneOf(anyBoard(5, 4), anyBoard(3, 8)).Draw(t, "board")
		distances := map[model]int{}
		var distance func(m model) int // over every position that play can reach
		distance = func(m model) int {
			if d, ok := distances[m]; ok || m.over() {
				return d
			}
			d := len(m.tiles)
			for _, colour := range m.colours() {
				if after := m.play(colour); len(after.flood()) > len(m.flood()) {
					d = min(d, 1+distance(after))
				}
			}
			position := newBoard(b.width, b.height, []byte(m.tiles))
			if got := mustSearch(t.Context(), t, position, puzzle.SearchOptions{Strategy: Greedy}); got.LowerBound > d {
				t.Fatalf("a bound of %d where %d moves are enough:\n%v", got.LowerBound, d, position)
			}
			distances[m] = d
			return d
		}
		distance(modelOf(b))
	})
}

// However a search is cut short, each finding on the way is a whole game, with
// a bound that the best game does not beat.
func TestEveryFindingIsHonest(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		b := rapid.OneOf(anyBoard(13, 6), anyBoard(8, puzzle.MaxColours)).Draw(t, "board")
		best := len(mustSearch(t.Context(), t, b, puzzle.SearchOptions{}).Moves)
		longest, bound := len(b.Greedy()), 0
		check := func(f puzzle.Finding) {
			if err := b.Verify(f); err != nil {
				t.Fatal(err)
			}
			if len(f.Moves) > longest || len(f.Moves) < best || f.LowerBound < bound || f.LowerBound > best {
				t.Fatalf("%+v follows %d moves and a bound of %d; the best game has %d", f.BestGame, longest, bound, best)
			}
			longest, bound = len(f.Moves), f.LowerBound
		}
		ctx := &fuse{t.Context(), 200 - rapid.IntRange(0, 200).Draw(t, "sooner")}
		check(puzzle.Finding{BestGame: mustSearch(ctx, t, b, puzzle.SearchOptions{
			Strategy: rapid.SampledFrom([]string{Optimal, Beam, Greedy}).Draw(t, "strategy"),
			Width:    rapid.IntRange(0, 20).Draw(t, "width"),
			Memory:   rapid.Int64Range(0, 1<<20).Draw(t, "memory"),
			Explain:  rapid.Bool().Draw(t, "explain"),
			Progress: check,
		})})
	})
}

func TestSearchRepeatsItself(t *testing.T) {
	b := mixedBoard(1, 16, 15, 6)
	first := mustSearch(t.Context(), t, b, puzzle.SearchOptions{Explain: true})
	mustSearch(t.Context(), t, mixedBoard(2, 12, 12, 9), puzzle.SearchOptions{})
	if again := mustSearch(t.Context(), t, b, puzzle.SearchOptions{Explain: true}); !reflect.DeepEqual(first, again) {
		t.Errorf("got %+v, then %+v", first, again)
	}
}

// The board's layers are wide enough to be shared, and to be sifted in parts.
func TestTheFindingDoesNotDependOnJobs(t *testing.T) {
	b := mixedBoard(4, 18, 18, 8)
	for _, options := range []puzzle.SearchOptions{{Memory: 1 << 30}, {Strategy: Beam, Width: 4000}} {
		alone := mustSearch(t.Context(), t, b, options)
		options.Jobs = 3
		if shared := mustSearch(t.Context(), t, b, options); !reflect.DeepEqual(alone, shared) {
			t.Errorf("one job finds %+v, and three find %+v", alone, shared)
		}
	}
}

func TestLargestBoardStopsWithAGame(t *testing.T) {
	for _, colours := range []int{2, 6, puzzle.MaxColours} {
		b := mixedBoard(1, puzzle.MaxSide, puzzle.MaxSide, colours)
		got := mustSearch(&fuse{t.Context(), 30}, t, b, puzzle.SearchOptions{Explain: true})
		if len(got.Moves) > len(b.Greedy()) || got.LowerBound <= colours {
			t.Errorf("%d colours: %d moves, with a bound of %d", colours, len(got.Moves), got.LowerBound)
		}
	}
}

// Garbage counts too: the collector may be slow to return it.
func TestSearchAllocatesNoMoreThanItsMemory(t *testing.T) {
	const memory, slack = 2 << 20, 1 << 20 // slack for the board, its graph and its games
	b := mixedBoard(1, 20, 20, 12)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := mustSearch(t.Context(), t, b, puzzle.SearchOptions{Memory: memory})
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; got.Optimal || allocated > memory+slack {
		t.Errorf("allocated %d bytes of %d; proved: %t", allocated, memory, got.Optimal)
	}
}

func TestReviewMarksExactlyTheSlips(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		b := anyBoard(5, 4).Draw(t, "board")
		game, want := anyGame(t, b), []int{}
		m := modelOf(b)
		before := m.shortest()
		for i, colour := range game {
			m = m.play(colour)
			after := m.shortest()
			if after == before {
				want = append(want, i+1)
			}
			before = after
		}
		options := puzzle.SearchOptions{Explain: true, Game: game}
		if got := mustSearch(t.Context(), t, b, options).Review; !got.Complete || !slices.Equal(got.Slips, want) {
			t.Fatalf("game %v: got %+v, want slips %v", game, got, want)
		}
		cut := mustSearch(&fuse{t.Context(), rapid.IntRange(0, 40).Draw(t, "fuse")}, t, b, options).Review
		if n := len(want) - len(cut.Slips); n < 0 || !slices.Equal(cut.Slips, want[n:]) || cut.Complete && n > 0 {
			t.Fatalf("game %v, cut short: got %+v, want the last of %v", game, cut, want)
		}
	})
}

func TestHintsFinishAsSoonAsPossible(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		b := anyBoard(5, 5).Draw(t, "board")
		game := anyGame(t, b)
		moves := game[:rapid.IntRange(0, len(game)).Draw(t, "played")]
		for left := modelOf(b).play(moves...).shortest(); left >= 0; left-- {
			hint, err := b.Hint(t.Context(), puzzle.Attempt{Moves: moves})
			want := fmt.Sprintf("Colour %d is a best move: you can finish in %s", hint.Colour, puzzle.Count(left, "move"))
			if left == 0 {
				want = "the game is over"
			}
			if err != nil || !strings.Contains(hint.Message, want) {
				t.Fatalf("after %v: got %+v, %v; want %q", moves, hint, err, want)
			}
			moves = append(moves, byte(hint.Colour))
		}
	})
}

func TestHintWithoutProofDoesNotSayBest(t *testing.T) {
	b := mixedBoard(1, 30, 30, 6)
	hint, err := b.Hint(&fuse{t.Context(), 5}, puzzle.Attempt{})
	if err != nil || hint.Colour == 0 || strings.Contains(hint.Message, "best") {
		t.Errorf("got %+v, %v", hint, err)
	}
	if _, err := b.Hint(t.Context(), puzzle.Attempt{Moves: []byte{7}}); err == nil {
		t.Error("a colour that the board lacks was accepted")
	}
}

func TestSearchRefusesBadOptions(t *testing.T) {
	b := newBoard(3, 1, []byte{1, 2, 3})
	for want, options := range map[string]puzzle.SearchOptions{
		"no strategy":    {Strategy: "lucky"},
		"width":          {Width: -1},
		"memory":         {Memory: -1},
		"not one colour": {Explain: true, Game: []byte{2}},
		"plays colour 9": {Explain: true, Game: []byte{9}},
	} {
		if _, err := b.Search(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", options, err, want)
		}
	}
}

func TestVerifyRefusesFalseFindings(t *testing.T) {
	b := newBoard(3, 1, []byte{1, 2, 3})
	for want, game := range map[string]*puzzle.BestGame{
		"not a game":        nil,
		"no list of moves":  {},
		"not one colour":    {Moves: []int{3, 2}},
		"plays colour 258":  {Moves: []int{258, 3}},
		"plays colour -1":   {Moves: []int{-1}},
		"comes after":       {Moves: []int{2, 3, 1}},
		"bound is -1":       {Moves: []int{2, 3}, LowerBound: -1},
		"of 2 moves exists": {Moves: []int{3, 2, 3}, LowerBound: 3, Optimal: true},
		"optimal is true":   {Moves: []int{2, 3}, LowerBound: 1, Optimal: true},
		"optimal is false":  {Moves: []int{2, 3}, LowerBound: 2},
		"rising order":      {Moves: []int{2, 3}, Review: &puzzle.Review{Slips: []int{2, 2}}},
	} {
		if err := b.Verify(puzzle.Finding{BestGame: game}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", game, err, want)
		}
	}
}
