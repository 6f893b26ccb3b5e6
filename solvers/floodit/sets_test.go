package floodit

import (
	"bytes"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/contestarchive/contest-archive/internal/testing/public"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A publicSet is the first boards of a public benchmark set.
type publicSet struct {
	lines  [][]byte // as the file has them
	boards []*Board
	best   []int // the length of each board's best game
}

// provedSets are the public sets whose best games are known.
var provedSets = []string{"pc19", "b18c6", "b14c8", "b12c12", "b10c35"}

// publicLines returns the first lines of one of the public sets' files.
func publicLines(tb testing.TB, file string, n int) [][]byte {
	tb.Helper()
	data, err := os.ReadFile(public.Files(tb, "floodit/"+file)[0])
	if err != nil {
		tb.Fatal(err)
	}
	return bytes.Fields(data)[:n]
}

func loadSet(tb testing.TB, name string, boards int) publicSet {
	tb.Helper()
	set := publicSet{lines: publicLines(tb, name+".boards", boards)}
	for i, length := range publicLines(tb, name+".optimal", boards) {
		tiles, err := puzzle.ParseMoves(string(set.lines[i]))
		if err != nil {
			tb.Fatal(err)
		}
		best, err := strconv.Atoi(string(length))
		if err != nil {
			tb.Fatal(err)
		}
		side := int(math.Sqrt(float64(len(tiles))))
		set.boards, set.best = append(set.boards, newBoard(side, side, tiles)), append(set.best, best)
	}
	return set
}

// prove checks that every board gets its known best length, with proof.
func (set publicSet) prove(tb testing.TB) {
	tb.Helper()
	for i, b := range set.boards {
		f, err := b.Search(tb.Context(), puzzle.SearchOptions{Memory: 1 << 30})
		if err != nil || !f.Optimal || len(f.Moves) != set.best[i] {
			tb.Fatalf("board %d: got %+v, %v; want %d moves", i+1, f.BestGame, err, set.best[i])
		}
	}
}

func TestPublicSets(t *testing.T) {
	for _, name := range provedSets {
		t.Run(name, func(t *testing.T) { loadSet(t, name, 25).prove(t) })
	}
}

// BenchmarkOptimal proves the first 100 boards of each set.
func BenchmarkOptimal(b *testing.B) {
	for _, name := range provedSets {
		b.Run(name, func(b *testing.B) {
			set := loadSet(b, name, 100)
			for b.Loop() {
				set.prove(b)
			}
		})
	}
}
