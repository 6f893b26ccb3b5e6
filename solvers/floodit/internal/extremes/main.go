// Extremes prints boards for long-games.txt and slow-games.txt. It uses simulated
// annealing: change a tile or two, keep a better board, and keep a worse one with a
// chance that falls as the search goes on.
//
//	go run ./solvers/floodit/internal/extremes -steps 3000000
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// The contest's largest board.
const side, colours = 20, 6

// An effort is what greedy's game on a board takes.
type effort struct {
	moves float64
	work  float64 // the tiles that a program repaints, in boards
}

func main() {
	steps := flag.Int("steps", 100_000, "how many changes to try on each board")
	flag.Parse()
	long, slow := func(e effort) float64 { return e.moves }, func(e effort) float64 { return e.work }
	for seed, score := range []func(effort) float64{long, long, long, slow, slow} {
		tiles := anneal(rand.New(rand.NewPCG(uint64(seed), 0)), *steps, score)
		e := play(tiles)
		fmt.Printf("%.0f moves, work %.0f: %s\n", e.moves, e.work, puzzle.FormatMoves(tiles))
	}
}

func anneal(random *rand.Rand, steps int, score func(effort) float64) []byte {
	tiles := make([]byte, side*side)
	for i := range tiles {
		tiles[i] = byte(1 + random.IntN(colours))
	}
	reached := score(play(tiles))
	for step := range steps {
		next := slices.Clone(tiles)
		for range 1 + random.IntN(2) {
			next[random.IntN(len(next))] = byte(1 + random.IntN(colours))
		}
		temperature := 0.3 * (1 - float64(step)/float64(steps))
		if s := score(play(next)); random.Float64() < math.Exp((s-reached)/temperature) {
			tiles, reached = next, s
		}
	}
	return tiles
}

func play(tiles []byte) effort {
	lines := []string{fmt.Sprint(side)}
	for row := range slices.Chunk(tiles, side) {
		lines = append(lines, puzzle.FormatMoves(row))
	}
	board, err := puzzle.ParseCase(floodit.Problem{}, strings.Join(lines, "\n"))
	if err != nil {
		log.Fatal(err)
	}
	replay, err := board.(puzzle.Player).Replay(board.Judge().Trace)
	if err != nil {
		log.Fatal(err)
	}
	e := effort{moves: float64(len(replay.Steps))}
	for _, step := range replay.Steps {
		e.work += float64(step.Flooded-replay.Start) / float64(len(tiles))
	}
	return e
}
