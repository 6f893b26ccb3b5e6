//go:build !purego

package floodit

import (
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

// A smallGame is the greedy game on a board of the contest's size.
type smallGame struct {
	start   tileSet
	colours [contestColours]tileSet
	// playGreedy works these out: the tiles that were never touched, those that have the
	// colour of the tile to their left, and those that have the colour of the one above.
	unseen, left, above tileSet //nolint:unused // in assembly

	moves [contestSide*contestSide + 1]byte // with room for a move that is not counted
}

// A greedyPair is two games that are played side by side. Each step of one game has
// to wait for the step before it, so the other's steps cost little more time.
type greedyPair [2]smallGame

// playGreedy fills the games' moves and returns their numbers. The first move takes
// the start's own region.
//
// It keeps the set of tiles in the regions that the flood touches, so a colour's
// gain is the number of those that have it. A move takes them out of the set, and
// adds the regions that they touch in turn.
//
//go:noescape
func playGreedy(a, b *smallGame) (aMoves, bMoves int)

// addRow adds the tiles that inRow picks to the sets of their colours. The row's
// place is given in the first colour's set, and the other five follow it.
//
//go:noescape
func addRow(word *uint64, first uint, tiles *[32]byte, inRow uint64)

// isSmall reports whether playGreedy can play b on this processor.
func (b *Board) isSmall() bool {
	return cpu.X86.HasAVX2 && max(b.width, b.height) <= contestSide && b.colours <= contestColours
}

// play returns the greedy games of two boards. It needs a new pair.
func (p *greedyPair) play(a, b *Board) (aMoves, bMoves []byte) {
	if !a.isSmall() || !b.isSmall() {
		return a.greedyAny(), b.greedyAny()
	}
	p[0].set(a)
	p[1].set(b)
	aEnd, bEnd := playGreedy(&p[0], &p[1])
	return p[0].moves[1:aEnd], p[1].moves[1:bEnd]
}

func (g *smallGame) set(b *Board) {
	word, first := g.start.row(b.start / b.width)
	*word = 1 << first << (b.start % b.width)
	var padded [contestSide*contestSide + 32]byte
	copy(padded[:], b.tiles)
	for y := range b.height {
		word, first := g.colours[0].row(y)
		addRow(word, first, (*[32]byte)(padded[y*b.width:]), 1<<b.width-1)
	}
}
