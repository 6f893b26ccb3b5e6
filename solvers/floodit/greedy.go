package floodit

import (
	"slices"
	"sync"
)

// Greedy returns the contest's game, a colour a move.
func (b *Board) Greedy() []byte {
	if !b.isSmall() {
		return b.greedyAny()
	}
	var games greedyPair
	moves, _ := games.play(b, b)
	return append([]byte{}, moves...)
}

// greedyAny is [Board.Greedy] for any board.
//
// It works as [game] does: a region joins its colour's list when the flood
// first touches it, so a list's length is exactly what that colour would gain.
// On a random board no processor can guess whether a neighbour is new, so the
// inner loops never branch on that. They write every neighbour to the end of a
// queue, and lengthen the queue only if it was.
func (b *Board) greedyAny() []byte {
	g := greedyGames.Get().(*greedyGame)
	defer greedyGames.Put(g)
	g.start(b)
	for {
		g.list()
		best, most := 0, uint16(0)
		for colour, gain := range g.gains[:b.colours+1] {
			if gain > most {
				best, most = colour, gain
			}
		}
		if most == 0 {
			return slices.Clone(g.moves[1:]) // the first takes the start's own region
		}
		g.play(byte(best))
	}
}

var greedyGames = sync.Pool{New: func() any { return new(greedyGame) }}

// A greedyGame numbers tiles on a board with a frame round it, so every tile
// has four neighbours and none is number 0. Its arrays span their index types,
// which spares the checks on bounds.
type greedyGame struct {
	stride uint16
	moves  []byte
	gains  [1 << 8]uint16 // by colour: the length of its list
	head   [1 << 8]uint16 // by colour: the first tile of its list, or 0
	queued uint16

	colours [1 << 16]byte
	unseen  [1 << 16]byte   // the colour of a tile that was never queued, or 0
	next    [1 << 16]uint16 // the rest of a tile's list
	queue   [1 << 16]uint16 // tiles that are touched but not yet listed
}

// start leaves the first tile in the queue. A finished game leaves every list
// empty and every tile seen, so there is nothing to clear.
func (g *greedyGame) start(b *Board) {
	stride := b.width + 1
	for y := range b.height {
		row := b.tiles[y*b.width:][:b.width]
		copy(g.colours[(y+1)*stride:], row)
		copy(g.unseen[(y+1)*stride:], row)
	}
	g.stride, g.moves = uint16(stride), g.moves[:0]
	first := (b.start/b.width+1)*stride + b.start%b.width
	g.queue[0], g.queued, g.unseen[first] = uint16(first), 1, 0
}

// list moves the queue to the colours' lists, with the rest of each region.
func (g *greedyGame) list() {
	stride, n := g.stride, g.queued
	for i := uint16(0); i < n; i++ {
		tile := g.queue[i]
		colour := g.colours[tile]
		g.next[tile], g.head[colour] = g.head[colour], tile
		g.gains[colour]++
		n = g.queueIf(n, tile-1, colour)
		n = g.queueIf(n, tile+1, colour)
		n = g.queueIf(n, tile-stride, colour)
		n = g.queueIf(n, tile+stride, colour)
	}
}

// play floods a colour's list, and queues the tiles that it newly touches.
func (g *greedyGame) play(colour byte) {
	stride, n := g.stride, uint16(0)
	for tile := g.head[colour]; tile != 0; tile = g.next[tile] {
		n = g.queueUnseen(n, tile-1)
		n = g.queueUnseen(n, tile+1)
		n = g.queueUnseen(n, tile-stride)
		n = g.queueUnseen(n, tile+stride)
	}
	g.head[colour], g.gains[colour], g.queued = 0, 0, n
	g.moves = append(g.moves, colour)
}

// queueIf adds an unseen tile of one colour to a queue of length n, and returns
// the new length.
func (g *greedyGame) queueIf(n, tile uint16, colour byte) uint16 {
	unseen := g.unseen[tile]
	match := bit(unseen == colour)
	g.queue[n], g.unseen[tile] = tile, unseen&(match-1)
	return n + uint16(match)
}

// queueUnseen is queueIf for a tile of any colour.
func (g *greedyGame) queueUnseen(n, tile uint16) uint16 {
	match := bit(g.unseen[tile] != 0)
	g.queue[n], g.unseen[tile] = tile, 0
	return n + uint16(match)
}

// bit compiles to one instruction, with no branch.
func bit(condition bool) byte {
	if condition {
		return 1
	}
	return 0
}
