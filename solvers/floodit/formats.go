package floodit

import (
	"bytes"

	"github.com/contestarchive/contest-archive/solvers/internal/gameid"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Formats returns the ways to write a board besides the contest's.
func (Problem) Formats() []puzzle.Format {
	return []puzzle.Format{
		{Name: "bare", Title: "one board without its header", Single: true, Detect: detectBare, Read: readBare, Write: writeBare},
		{Name: "lines", Title: "one board a line", Detect: detectLines, Read: readLine, Write: writeLine},
		{Name: "tatham", Title: "game ID of Simon Tatham's Flood", Detect: gameid.Detect, Read: readID, Write: writeID},
		{Name: "grid", Title: "rows of colours, as courses and papers have them", Fallback: true, Detect: detectGrid, Read: readGrid, Write: writeGrid},
	}
}

// allColours lets 0 pass, so that the reader can say what is wrong with it.
func allColours(text []byte) bool {
	for _, name := range text {
		if name != '0' && puzzle.ColourOf(name) == 0 {
			return false
		}
	}
	return true
}

// hasDigit tells tiles from a word, since letters are colours too.
func hasDigit(text []byte) bool { return bytes.ContainsAny(text, "0123456789") }
