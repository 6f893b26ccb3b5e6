package floodit

import "slices"

// A waitingTile is what a program might count about a tile that a move would
// take. The right count is 1 for each.
type waitingTile struct {
	contacts int // its sides that touch the flood
	region   int // tiles in its region
	leads    int // 1 for one tile of each region
	links    int // later neighbours in its region, so each pair counts once
}

// counting returns the greedy strategy with another measure of a move's gain.
// The measure must be positive for some tile of each region by the flood.
func counting(measure func(waitingTile) int) strategy {
	return func(b *Board) []byte {
		g, tiles, scores := newGame(b), b.survey(), make([]int, b.colours)
		var moves []byte
		for taken := g.held(); !g.finished(); {
			for _, tile := range taken {
				b.neighbours(tile, func(next int) { tiles[next].contacts++ })
			}
			clear(scores)
			for colour, waiting := range g.waiting {
				for _, tile := range waiting {
					scores[colour] += measure(tiles[tile])
				}
			}
			colour := firstHighest(scores)
			moves, taken = append(moves, colour), g.waiting[colour-1]
			g.play(colour)
		}
		return moves
	}
}

// survey describes each tile's place in its region.
func (b *Board) survey() []waitingTile {
	tiles := make([]waitingTile, len(b.tiles))
	g := newGame(b)
	clear(g.seen)
	for first, colour := range b.tiles {
		g.waiting[colour-1] = g.waiting[colour-1][:0]
		g.touch(first)
		region := g.waiting[colour-1] // empty unless first starts a new one
		tiles[first].leads = min(len(region), 1)
		for _, tile := range region {
			tiles[tile].region = len(region)
			b.neighbours(tile, func(next int) {
				if next > tile && b.tiles[next] == colour {
					tiles[tile].links++
				}
			})
		}
	}
	return tiles
}

// throughCorners plays greedily as if tiles also joined at their corners.
func throughCorners(b *Board) []byte {
	g := newGame(b)
	spread := make([]int, b.colours) // waiting tiles whose corners were followed
	reach := func(taken []int) {
		for _, tile := range taken {
			b.corners(tile, g.touch)
		}
		for i := range spread {
			for ; spread[i] < len(g.waiting[i]); spread[i]++ {
				b.corners(g.waiting[i][spread[i]], func(next int) {
					if int(b.tiles[next]) == i+1 {
						g.touch(next)
					}
				})
			}
		}
	}
	play := func(colour byte) {
		taken := g.waiting[colour-1]
		g.play(colour)
		spread[colour-1] = 0
		reach(taken)
	}

	reach(g.held())
	play(b.tiles[0]) // not a move: the flood starts with these tiles too
	var moves []byte
	for !g.finished() {
		moves = append(moves, firstHighest(g.gains))
		play(moves[len(moves)-1])
	}
	return moves
}

// firstHighest returns the lowest colour with the highest score.
func firstHighest(scores []int) byte { return byte(slices.Index(scores, slices.Max(scores)) + 1) }

// held returns the tiles of the flood.
func (g *game) held() []int {
	var tiles []int
	for tile, move := range g.joined {
		if move >= 0 {
			tiles = append(tiles, tile)
		}
	}
	return tiles
}

// corners visits the tiles that share only a corner with one.
func (b *Board) corners(tile int, visit func(int)) {
	for _, row := range [...]int{tile/b.width - 1, tile/b.width + 1} {
		for _, column := range [...]int{tile%b.width - 1, tile%b.width + 1} {
			if 0 <= row && row < b.height && 0 <= column && column < b.width {
				visit(row*b.width + column)
			}
		}
	}
}
