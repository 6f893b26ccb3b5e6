package floodit

import (
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"
)

// A model is the game as its statement tells it, with no thought for speed.
type model struct {
	width int
	tiles string
	start int
}

func modelOf(b *Board) model { return model{b.width, string(b.tiles), b.start} }

// flood returns the tiles joined to the one that it starts from.
func (m model) flood() []int {
	flood := []int{m.start}
	for i := 0; i < len(flood); i++ {
		x, y := flood[i]%m.width, flood[i]/m.width
		for _, to := range [][2]int{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}} {
			tile := to[1]*m.width + to[0]
			onBoard := to[0] >= 0 && to[0] < m.width && tile >= 0 && tile < len(m.tiles)
			if onBoard && m.tiles[tile] == m.tiles[m.start] && !slices.Contains(flood, tile) {
				flood = append(flood, tile)
			}
		}
	}
	return flood
}

func (m model) over() bool { return len(m.flood()) == len(m.tiles) }

func (m model) play(moves ...byte) model {
	for _, colour := range moves {
		tiles := []byte(m.tiles)
		for _, tile := range m.flood() {
			tiles[tile] = colour
		}
		m.tiles = string(tiles)
	}
	return m
}

// colours returns the colours on the board, lowest first.
func (m model) colours() []byte { return slices.Compact(slices.Sorted(slices.Values([]byte(m.tiles)))) }

func (m model) greedy() []byte {
	moves := []byte{}
	for !m.over() {
		best := slices.MaxFunc(m.colours(), func(a, b byte) int { // the first of equals
			return len(m.play(a).flood()) - len(m.play(b).flood())
		})
		moves, m = append(moves, best), m.play(best)
	}
	return moves
}

// shortest returns the length of the best game, by breadth-first search.
func (m model) shortest() int {
	seen, colours := map[model]bool{m: true}, m.colours()
	for moves, layer := 0, []model{m}; ; moves++ {
		var next []model
		for _, position := range layer {
			if position.over() {
				return moves
			}
			for _, colour := range colours {
				if after := position.play(colour); !seen[after] {
					seen[after] = true
					next = append(next, after)
				}
			}
		}
		layer = next
	}
}

// anyBoard draws boards of up to so many tiles a side and colours. Half have
// evenly mixed colours, as rapid's own draws favour the lowest.
func anyBoard(side, colours int) *rapid.Generator[*Board] {
	return rapid.Custom(func(t *rapid.T) *Board {
		width := side - rapid.IntRange(0, side-1).Draw(t, "narrower")
		height := side - rapid.IntRange(0, side-1).Draw(t, "lower")
		used := colours - rapid.IntRange(0, colours-1).Draw(t, "fewer colours")
		if rapid.Bool().Draw(t, "mixed") {
			return mixedBoard(rapid.Uint64().Draw(t, "seed"), width, height, used)
		}
		return newBoard(width, height, rapid.SliceOfN(rapid.ByteRange(1, byte(used)), width*height, width*height).Draw(t, "tiles"))
	})
}

func mixedBoard(seed uint64, width, height, colours int) *Board {
	random := rand.New(rand.NewPCG(seed, 0))
	tiles := make([]byte, width*height)
	for i := range tiles {
		tiles[i] = byte(1 + random.IntN(colours))
	}
	return newBoard(width, height, tiles)
}

// anyGame draws a finished game, wasted moves and all.
func anyGame(t *rapid.T, b *Board) []byte {
	moves, m := []byte{}, modelOf(b)
	for _, colour := range rapid.SliceOfN(rapid.ByteRange(1, byte(b.colours)), 0, 12).Draw(t, "opening") {
		if !m.over() {
			moves, m = append(moves, colour), m.play(colour)
		}
	}
	return append(moves, m.greedy()...)
}
