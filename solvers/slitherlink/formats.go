package slitherlink

import (
	"github.com/contestarchive/contest-archive/solvers/internal/gameid"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Formats returns the ways to write a board besides the contest's.
func (Problem) Formats() []puzzle.Format {
	return []puzzle.Format{
		{Name: "bare", Title: "one board without its header", Single: true, Detect: detectBare, Read: readBare, Write: writeBare},
		{Name: "puzzlink", Title: "puzz.link URL", CluesOnly: true, Detect: detectURL, Read: readURL, Write: writeURL},
		{Name: "pzprv3", Title: "file saved by puzz.link", Detect: detectPzprv3, Read: readPzprv3, Write: writePzprv3},
		{Name: "tatham", Title: "game ID of Simon Tatham's Loopy", CluesOnly: true, Detect: gameid.Detect, Read: readID, Write: writeID},
		{Name: "clues", Title: "grid of clues", CluesOnly: true, Fallback: true, Detect: detectClues, Read: readClues, Write: writeClues},
	}
}

// clueAt returns the grid's place for cell i, counted row after row.
func (b *Board) clueAt(i int) *byte { return &b.grid[b.cellIndex(i/b.width, i%b.width)] }

// putClue writes a clue, read at offset, on a board that is not yet shared.
func (b *Board) putClue(r *puzzle.Reader, offset, i int, clue byte) error {
	*b.clueAt(i) = clue
	if clue == '4' {
		return beyondClues(r, offset)
	}
	return nil
}

// gapAt counts the cells without a clue from cell i on, up to most.
func (b *Board) gapAt(i, most int) int {
	n := 0
	for n < most && i+n < b.width*b.height && *b.clueAt(i + n) == noClue {
		n++
	}
	return n
}
