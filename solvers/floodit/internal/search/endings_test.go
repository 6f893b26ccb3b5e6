package search

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A modelPosition is the regions that are reached.
type modelPosition []bool

// play reaches the neighbours of the reached regions of some colours, and then
// clears what it can.
func (p modelPosition) play(g *graph, plays func(colour uint8) bool) modelPosition {
	next := slices.Clone(p)
	for r, c := range g.colour {
		for _, n := range g.neighbours(r) {
			next[n] = next[n] || p[r] && plays(c)
		}
	}
	for range g.palette {
		for _, paint := range g.palette {
			if !slices.ContainsFunc(paint.members, func(r uint32) bool { return !next[r] }) {
				for _, r := range paint.borders {
					next[r] = true
				}
			}
		}
	}
	return next
}

// wins plays so many detours: relaxed ones, and then every ending.
func (p modelPosition) wins(g *graph, detours, ending int) bool {
	switch {
	case !slices.Contains(p, false):
		return true
	case detours > ending:
		return p.play(g, func(uint8) bool { return true }).wins(g, detours-1, ending)
	}
	for c := 0; c < len(g.palette) && detours > 0; c++ {
		if p.play(g, func(colour uint8) bool { return int(colour) == c }).wins(g, detours-1, ending) {
			return true
		}
	}
	return false
}

func TestEndingsAgreeWithAModel(t *testing.T) {
	const positions = 40
	random, dropped := rand.New(rand.NewPCG(1, 2)), 0
	var w worker
	for range 12 {
		side, colours := 8+random.IntN(5), 3+random.IntN(4)
		tiles := make([]byte, side*side)
		for i := range tiles {
			tiles[i] = byte(1 + random.IntN(colours))
		}
		g := newGraph(side, tiles, random.IntN(len(tiles)))
		w.prepare(g)
		var models [positions]modelPosition
		for i := range models {
			models[i] = slices.Concat(slices.Repeat([]bool{true}, g.touched), make([]bool, g.regions-g.touched))
			for range 1 + random.IntN(8) {
				colour := uint8(random.IntN(len(g.palette)))
				models[i] = models[i].play(g, func(c uint8) bool { return c == colour })
			}
		}
		for allowed := range 9 {
			var wins [maxEnding + 1]int
			for ending := range wins {
				clear(w.now)
				for i, model := range models {
					for r, reached := range model {
						if reached {
							w.now[r].add(i)
						}
					}
				}
				w.now.flip()
				w.play(positions, w.playing) // with no detour
				w.relax(&w.outlook, allowed, ending, false)
				for i, model := range models {
					if got := w.outlook.won.has(i); got != model.wins(g, allowed, ending) {
						t.Fatalf("tiles %v, position %d, %d detours, %d real: won is %t", tiles, i, allowed, ending, got)
					}
				}
				wins[ending] = w.outlook.won.count()
			}
			dropped += wins[0] - wins[maxEnding]
		}
	}
	if dropped == 0 {
		t.Error("real endings dropped no position")
	}
}
