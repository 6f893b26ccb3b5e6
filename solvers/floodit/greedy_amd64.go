//go:build !purego

package floodit

import (
	"encoding/binary"
	"slices"

	"golang.org/x/sys/cpu"
)

// A tileSet has a bit for each tile of a board of the contest's size, and fills
// two AVX2 registers: the first has the even rows, and the second the odd ones.
// Word i of the first holds rows 2i, 2i+8 and 2i+16, and word i of the second the
// rows below those. A spare bit follows each row, and keeps a shift from
// reaching the next.
type tileSet [2][4]uint64

const rowBits = contestSide + 1

// row returns the word that holds a row, and the bit at which the row starts.
func (s *tileSet) row(y int) (word *uint64, first uint) {
	return &s[y&1][y>>1&3], uint(y>>3) * rowBits & 63
}

// A smallGame is what [playGreedy] works on.
type smallGame struct {
	start   tileSet
	colours [contestColours]tileSet
	moves   [contestSide * contestSide]byte
}

// playGreedy fills game.moves and returns their number. Its first move takes the
// start's own region.
//
// It keeps the set of tiles in the regions that the flood touches, so a colour's
// gain is the number of those that have it. A move takes them out of the set, and
// adds the regions that they touch in turn.
//
//go:noescape
func playGreedy(game *smallGame) int

// greedySmall is [Board.Greedy] for a board of the contest's size. It reports
// false for any other board, and on a processor without AVX2.
func (b *Board) greedySmall() (moves []byte, ok bool) {
	if !cpu.X86.HasAVX2 || max(b.width, b.height) > contestSide || b.colours > contestColours {
		return nil, false
	}
	var g smallGame
	word, first := g.start.row(b.start / b.width)
	*word = 1 << first << (b.start % b.width)
	b.splitColours(&g.colours)
	return slices.Clone(g.moves[1:playGreedy(&g)]), true
}

// splitColours fills a set for each colour. It reads eight tiles at a time, into
// a set for each of the three bits of a colour's number.
func (b *Board) splitColours(sets *[contestColours]tileSet) {
	var padded [contestSide*contestSide + 24]byte
	copy(padded[:], b.tiles)
	var planes [3]tileSet
	inRow := uint64(1)<<b.width - 1
	for y := range b.height {
		tiles := (*[24]byte)(padded[y*b.width:])
		left, middle, right := binary.LittleEndian.Uint64(tiles[:]), binary.LittleEndian.Uint64(tiles[8:]), binary.LittleEndian.Uint64(tiles[16:])
		for i := range planes {
			word, first := planes[i].row(y)
			*word |= (lowBits(left) | lowBits(middle)<<8 | lowBits(right)<<16) & inRow << first
			left, middle, right = left>>1, middle>>1, right>>1
		}
	}
	for half := range 2 {
		for i := range 4 {
			one, two, four := planes[0][half][i], planes[1][half][i], planes[2][half][i]
			sets[0][half][i], sets[1][half][i], sets[2][half][i] = one&^two&^four, two&^one&^four, one&two
			sets[3][half][i], sets[4][half][i], sets[5][half][i] = four&^one&^two, four&one, four&two
		}
	}
}

// lowBits packs the lowest bit of each of eight bytes into one byte.
func lowBits(bytes uint64) uint64 { return bytes & 0x0101010101010101 * 0x0102040810204080 >> 56 }
