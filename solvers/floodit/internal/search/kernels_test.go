package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
)

// dice make test data from one seed.
type dice struct{ *rand.Rand }

func newDice(t *rapid.T) dice {
	return dice{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))}
}

// word returns bits of which about one in 2ⁿ is clear.
func (d dice) word(n int) (word uint64) {
	for range n {
		word |= d.Uint64()
	}
	return word
}

func (d dice) set(words, n int) []uint64 {
	set := make([]uint64, words)
	for w := range set {
		set[w] = d.word(n)
	}
	return set
}

func (d dice) sheet(length, n int) sheet {
	s := make(sheet, length)
	for r := range s {
		s[r] = lanes(d.set(len(allLanes), n))
	}
	return s
}

func (d dice) graph() *graph {
	width, colours := 1+d.IntN(20), 2+d.IntN(34)
	tiles := make([]byte, width*(2+d.IntN(20)))
	for i := range tiles {
		tiles[i] = byte(1 + d.IntN(colours))
	}
	tiles[0], tiles[1] = 1, 2
	return newGraph(width, tiles, 0)
}

func holds(set []uint64, r int) bool { return set[r>>6]>>(r&63)&1 != 0 }

func TestKernelsMatchTheirPortableTwins(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		d := newDice(t)
		g := d.graph()
		from, low := d.sheet(64*g.words, 1+d.IntN(6)), d.IntN(g.regions+1)
		got, want := slices.Clone(from), slices.Clone(from)
		check := func(kernel string, same bool) {
			if !same || !slices.Equal(got, want) {
				t.Fatal(kernel, "differs")
			}
		}

		transpose((*[64]lanes)(got))
		transposeGo((*[64]lanes)(want))
		check("transpose", true)

		for _, p := range g.palette {
			a := d.sheet(1, 1+d.IntN(12))[0]
			b := a
			same := clearColour(got, &a, p.members, p.borders, low) == clearColourGo(want, &b, p.members, p.borders, low)
			check("clearColour", same && a == b)
		}

		playing := d.sheet(len(g.palette), 1)
		gate(got, from, g.colour, playing)
		gateGo(want, from, g.colour, playing)
		check("gate", true)

		spread(from[low:g.regions], got[low:], got, g.first[low:], g.edges)
		spreadGo(want[low:g.regions], got[low:], got, g.first[low:], g.edges)
		copy(got[low:g.regions], from[low:])
		check("spread", true)

		var a, b [64]lanes
		for range 100 {
			tally(&a, from[low&^7:])
			tallyGo(&b, from[low&^7:])
		}
		check("tally", a == b)

		set, other := d.set(g.words, d.IntN(9)), d.set(g.words, 1+d.IntN(4))
		first, stride := d.IntN(8*g.words), g.words+1
		bytes := d.IntN(8*g.words - first + 1)
		outside, cells := make(sheet, 32*bytes), d.set(batchSize*stride, 1)
		for range min(bytes, 1) * 80 * batchSize { // so dense that a row covers few lanes
			outside[d.IntN(len(outside))].add(d.IntN(batchSize))
		}
		alive := d.sheet(1, 2)[0]
		twin, rows := alive, []int32{7, 255, 0}[:d.IntN(4)]
		strike(&alive, outside, cells, stride, rows, first)
		strikeGo(&twin, outside, cells, stride, rows, first)
		check("strike", alive == twin)
		strikeOwn(&alive, outside, cells, stride, first)
		strikeOwnGo(&twin, outside, cells, stride, first)
		check("strikeOwn", alive == twin)

		var x, y [3]uint64
		x[0], x[1], x[2] = sortColours(g.members, set, other)
		y[0], y[1], y[2] = sortColoursGo(g.members, set, other)
		check("sortColours", x == y)
	})
}

func TestFlipAndTallyKeepEachLanesSet(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		d := newDice(t)
		words, lane := 1+d.IntN(3), d.IntN(batchSize)
		s, set, size := d.sheet(64*words, 1), d.set(words, 1), 0
		s.put(lane, set)
		s.flip()
		for r := range s {
			if s[r].has(lane) != holds(set, r) {
				t.Fatalf("region %d of lane %d changed", r, lane)
			}
			if holds(set, r) {
				size++
			}
		}
		var o outlook
		tally(&o.counts, s)
		if transpose(&o.counts); -o.area(lane) != size {
			t.Fatalf("counted %d regions of %d", -o.area(lane), size)
		}
	})
}
