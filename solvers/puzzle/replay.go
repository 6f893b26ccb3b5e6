package puzzle

import (
	"fmt"
	"strings"
)

// MaxColours is how many colours have a character: 1–9, then A–Z.
const MaxColours = len(colourNames)

const colourNames = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// A Player is a [Case] that is a game: each move is a colour, and the cells
// are taken one move after another until none is left.
type Player interface {
	// Replay plays the moves, which need not finish the game. It refuses a
	// colour that the game lacks, and a move after the end.
	Replay(moves []byte) (Replay, error)
}

// A Replay holds every frame of a game in the space of its board plus its
// moves.
type Replay struct {
	Colours int // the moves are 1 to Colours
	// Joined holds, for each cell, the number of moves after which it is taken:
	// 0 for those held at the start, and -1 for those never taken.
	Joined   []int
	Start    int // cells held before the first move
	Steps    []Step
	Finished bool
}

// A Step is one move, and the choice that it was.
type Step struct {
	Colour  int   `json:"colour"`
	Gained  int   `json:"gained"`  // cells that the move took
	Flooded int   `json:"flooded"` // cells held after it
	Gains   []int `json:"gains"`   // what each colour, from 1, would have taken
}

// ColourName returns the character for a colour from 1 to [MaxColours].
func ColourName(colour byte) byte { return colourNames[colour-1] }

// ColourOf returns the colour that a character names in either case, or 0.
func ColourOf(name byte) byte {
	switch lower := name | 0x20; {
	case '1' <= name && name <= '9':
		return name - '0'
	case 'a' <= lower && lower <= 'z':
		return lower - 'a' + 10
	}
	return 0
}

// FormatMoves writes a game as one character a move.
func FormatMoves(moves []byte) string {
	text := make([]byte, len(moves))
	for i, colour := range moves {
		text[i] = ColourName(colour)
	}
	return string(text)
}

// ParseMoves reads what [FormatMoves] wrote. Spaces and commas may separate
// the moves.
func ParseMoves(text string) ([]byte, error) {
	moves := make([]byte, 0, len(text))
	for _, c := range text {
		switch {
		case strings.ContainsRune(" \t\r\n,", c):
		case c < 0x80 && ColourOf(byte(c)) != 0:
			moves = append(moves, ColourOf(byte(c)))
		default:
			return nil, fmt.Errorf("move %d is %q, which is not a colour", len(moves)+1, c)
		}
	}
	return moves, nil
}

// A Starter is a [Player] whose game can start from any cell.
type Starter interface {
	Player
	Drawer
	// StartingAt returns the case with another start. Rows and columns count from 1.
	StartingAt(row, column int) (Case, error)
}
