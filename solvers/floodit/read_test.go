package floodit_test

import (
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzletest"
)

func TestSuite(t *testing.T) { puzzletest.Run(t, floodit.Problem{}) }

func FuzzRead(f *testing.F) {
	puzzletest.Fuzz(f, floodit.Problem{}, "1 3x1 1 z 3", "2\n12\n21", "3x2c6m5:012945,3 2:0123 4", "flood.html#2x2%2312", "1x2\n2a1\n111")
}

func TestReadContest(t *testing.T) {
	puzzletest.Read(t, floodit.Problem{}, []puzzletest.Text{
		{Text: "1\n1\n6\n", Cases: "1\n6\n"},
		{Text: "2 2 1 2 2 1 1 3", Cases: "2\n12\n21\n1\n3\n"},
		{Text: "1\n3x1\n1aZ\n", Cases: "3x1\n1AZ\n"},
		{Text: "1\n3\n123\n12\n321\n", Error: "line 4, column 3, case 1: a row of 2 tiles where 3 were expected"},
		{Text: "1\n1\n12\n", Error: "line 3, column 2, case 1: a row of 2 tiles where 1 was expected"},
		{Text: "1\n2\n1 2 3\n2 1\n", Error: "line 3, column 5, case 1: a row of 3 tiles where 2 were expected"},
		{Text: "1\n2\n1 2\n2 0\n", Error: "line 4, column 3, case 1: there is no colour 0"},
		{Text: "1\n2\n1 12\n2 1\n", Error: "line 3, column 3, case 1: a cell of one character expected, found '12'"},
		{Text: "1\n2\n1*\n21\n", Error: "line 3, column 2, case 1: a colour expected, found '*'"},
		{Text: "1\n2\n12\n", Error: "line 3, column 3, case 1: the input ends where a row of tiles was expected"},
		{Text: "1\n1234\n1234\n", Error: "if it is a row of tiles, a side is missing"},
		{Text: "1\n0\n", Error: "line 2, column 1, case 1: the board's side must be at least 1"},
		{Text: "1\n129\n", Error: "129 is past the limit of 128 cells a side"},
		{Text: "1\n2x\n", Error: "line 2, column 3, case 1: the board's side expected, found the end of the line"},
		{Text: "1\n2\n12\n71\n", Strict: true, Error: "line 4, column 1, case 1: colour 7, where the contest allows colours 1 to 6"},
		{Text: "1\n21\n", Strict: true, Error: "a side of 21, where the contest allows a side of at most 20"},
		{Text: "1\n2x1\n12\n", Strict: true, Error: "only square boards"},
	})
}

func TestReadOtherFormats(t *testing.T) {
	puzzletest.Read(t, floodit.Problem{}, []puzzletest.Text{
		{Format: "bare", Text: "12\n21\n", Cases: "2\n12\n21\n"},
		{Format: "bare", Text: "2\n12\n21\n", Cases: "2\n12\n21\n"},
		{Format: "bare", Text: "2 1 1\n1 1 1\n3 3 3\n", Cases: "3\n211\n111\n333\n"},
		{Format: "bare", Text: "123\n123\n", Error: "the input ends where a row of tiles was expected"},
		{Format: "bare", Text: "12\n21\n12\n21\n", Error: "line 3, column 1, case 1: more follows the board"},

		{Format: "lines", Text: "12a1\r\n123123123", Cases: "2\n12\nA1\n3\n123\n123\n123\n"},
		{Format: "lines", Text: "1221\n12345\n", Error: "line 2, column 6, case 2: a line of 5 tiles is not a square board: 2 × 2 has 4, and 3 × 3 has 9"},
		{Format: "lines", Text: strings.Repeat("1", 129*129), Error: "129 is past the limit of 128 cells a side"},

		{Format: "tatham", Text: "3x2:012945,3\n", Cases: "3x2\n123\nA56\n"},
		{Format: "tatham", Text: "2c6m5:0123,3 2:0000 4\n2:1111", Cases: "2\n12\n34\n2\n11\n11\n2\n22\n22\n"},
		{Format: "tatham", Text: "https://example.org/flood.html#2x2:0123,3", Cases: "2\n12\n34\n"},
		{Format: "tatham", Text: "2x2:012,3", Error: "line 1, column 8, case 1: the ID has 3 tiles, and a board of 2 × 2 has 4"},
		{Format: "tatham", Text: "2x2:01a3,3", Error: "column 7, case 1: a colour from 0 to 9 expected, found 'a'"},
		{Format: "tatham", Text: "2x2:0123,x", Error: "column 10, case 1: the limit on moves expected"},
		{Format: "tatham", Text: "2x2t0:0123", Error: "column 4, case 1: ':' expected, found 't'"},
		{Format: "tatham", Text: "12x12c6m5#4815", Error: "a game's seed, not its ID"},
		{Format: "tatham", Text: "https://example.org/flood.html#12x12c6m5%234815", Error: "a game's seed, not its ID"},
		{Format: "tatham", Text: "2x2:0163,3", Strict: true, Error: "column 7, case 1: colour 7, where the contest allows"},
	})
}
