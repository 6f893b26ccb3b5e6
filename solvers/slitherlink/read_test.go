package slitherlink_test

import (
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/solvers/puzzletest"
	"github.com/contestarchive/contest-archive/solvers/slitherlink"
)

func TestSuite(t *testing.T) { puzzletest.Run(t, slitherlink.Problem{}) }

func FuzzRead(f *testing.F) {
	puzzletest.Fuzz(f, slitherlink.Problem{}, "1 1 1 # - # | 4 | # - #", "slither/4/4/bah6.62d/", "4x3de:b1323a3b13",
		"pzprv3.1/slither/1/2/3 - /0 1 /1 -1 1 /1 1 /1 1 /info:{ }")
}

// unsolved writes a board with these rows of clues and no segment.
func unsolved(size string, rows ...string) string {
	dots := strings.Repeat("#.", len(rows[0])) + "#\n"
	lines := []string{size + "\n"}
	for _, row := range rows {
		lines = append(lines, "."+strings.Join(strings.Split(row, ""), ".")+".\n")
	}
	return strings.Join(lines, dots) + dots
}

const domino = "1 2\n#-#-#\n|3.?|\n#-#-#\n"

func TestReadContest(t *testing.T) {
	puzzletest.Read(t, slitherlink.Problem{}, []puzzletest.Text{
		{Text: "1 1 2 #-#-# |3.?| #-#-#", Cases: domino},
		{Text: "1\n1 2\n# - # - #\n| 3 . ? |\n# - # - #\n", Cases: domino},
		{Text: "1\n1 1\n#-#\n|4|\n#-#\n", Cases: "1 1\n#-#\n|4|\n#-#\n"},
		{Text: "1\n1 1\n#-#\n|4|\n#-#\n", Strict: true, Error: "line 4, column 2, case 1: the clue 4, where the contest allows clues 0 to 3"},
		{Text: "1\n1 1\n#|#\n", Error: "line 3, column 2, case 1: '-' or '.' expected, found '|'"},
		{Text: "1\n1 1\n#4#\n", Error: "line 3, column 2, case 1: '-' or '.' expected, found '4'"},
		{Text: "1\n1 1\n#-#\n-?|\n", Error: "line 4, column 1, case 1: '|' or '.' expected, found '-'"},
		{Text: "1\n1 1\n#-#\n|5|\n", Error: "line 4, column 2, case 1: a clue or '?' expected, found '5'"},
		{Text: "1\n1 1\n+-+\n", Error: "line 3, column 1, case 1: '#' expected, found '+'"},
		{Text: "1\n1 2\n#-#-#\n|3.?\n#-#-#\n", Error: "line 4, column 5, case 1: a row of 4 characters where 5 were expected"},
		{Text: "1\n2 1\n#-#-#\n|3.3|\n#-#-#\n", Error: "line 2, column 1, case 1: the rows do not fit 2 × 1, but would fit 1 × 2"},
		{Text: "1\n1 5000\n", Error: "line 2, column 3, case 1: 5000 is past the limit of 128 cells a side"},
		{Text: "1\n21 1\n", Strict: true, Error: "at most 20 cells a side"},

		{Format: "bare", Text: "#-#-#\n|3.?|\n#-#-#\n", Cases: domino},
		{Format: "bare", Text: domino, Cases: domino},
		{Format: "bare", Text: "#-#-#\n|3.?\n#-#-#\n", Error: "line 2, column 5, case 1: a row of 4 characters where 5 were expected"},
		{Format: "bare", Text: "#-#\n|3|\n#.#\n|3|\n", Error: "the input ends where a row of the board was expected"},
		{Format: "bare", Text: "#.#\n" + strings.Repeat(".?.\n#.#\n", 129), Error: "the limit of 128 cells a side"},
	})
}

func TestReadURL(t *testing.T) {
	board := unsolved("4 4", "1??0", "????", "1?21", "?23?")
	texts := []puzzletest.Text{
		{Text: "https://puzz.link/p?slither/4/4/bah6262d", Cases: board},
		{Text: "http://pzv.jp/p.html?slither_edit/4/4/bah6262d/", Cases: board},
		{Text: "<https://puzz.link/p?slitherlink/4/4/1h0j1g21g23g>", Cases: board},
		{Text: "slither/3/1/.4", Cases: unsolved("1 3", "?4?")},
		{Text: "slither/2/1", Cases: unsolved("1 2", "??")},
		{Text: "slither/2/1/123", Error: "column 15, case 1: the URL goes on after the last cell"},
		{Text: "slither/2/1/1f", Error: "column 14, case 1: a digit, '.' or a letter other than f expected"},
		{Text: "slither/f/4/4/bah6262d", Error: `the variant "full"`},
		{Text: "slither/v:/4/4/bah6262d", Error: "a variant with rules of its own"},
		{Text: "slither/999/4/", Error: "999 is past the limit of 128 cells a side"},
		{Text: "https://puzz.link/p?nurikabe/4/4/2m1i3i", Error: `another kind of puzzle, "nurikabe"`},
	}
	readAs(t, "puzzlink", texts)
}

func TestReadPzprv3(t *testing.T) {
	const slashed = "pzprv3/slither/1/2/3 - /1 -1 1 /1 1 /1 1 "
	readAs(t, "pzprv3", []puzzletest.Text{
		{Text: slashed, Cases: domino},
		{Text: slashed + "/\n" + slashed + "//", Cases: domino + domino},
		{Text: "pzprv3.1\nslither\n1\n2\n3 .\n1 0\n1 0 1\n1 1\n1 1\n\ninfo:{\n \"author\": \"A/B\"\n}\n" + slashed, Cases: domino + domino},
		{Text: slashed + "/1 1", Error: "more follows the board's last segment"},
		{Text: "pzprv3/slither/1/2/3 - /1 1 /1 1 /1 1 1", Error: "the row before this has 2 values where 3 were expected"},
		{Text: "pzprv3/slither/1/2/3 7 ", Error: `a clue, '.' or '-' expected, found "7"`},
		{Text: "pzprv3/slither/1/2/3 - /1 -1 1 /1 1 ", Error: "the input ends where a segment"},
		{Text: "pzprv3.1/slither/1/2/f/3 - ", Error: `the variant "full"`},
		{Text: "pzprv3/mashu/1/2/", Error: `another kind of puzzle, "mashu"`},
	})
}

func TestReadLoopyID(t *testing.T) {
	readAs(t, "tatham", []puzzletest.Text{
		{Text: "4x3t0:b1323a3b13", Cases: unsolved("3 4", "??13", "23?3", "??13")},
		{Text: "2dh:4c", Cases: unsolved("2 2", "4?", "??")},
		{Text: "4x3t0:b1323a3b1", Error: "the ID has 11 cells, and a board of 4 × 3 has 12"},
		{Text: "2x2t0:z3", Error: "the ID has 27 cells"},
		{Text: "2x2t0:5c", Error: "column 7, case 1: a clue from 0 to 4 or a letter"},
		{Text: "6x6t2de:a", Error: "Loopy's grid Honeycomb (t2): only Squares (t0) is Slitherlink"},
		{Text: "7x7t0de#123", Error: "a game's seed, not its ID"},
	})
}

func readAs(t *testing.T, format string, texts []puzzletest.Text) {
	t.Helper()
	for i := range texts {
		texts[i].Format = format
	}
	puzzletest.Read(t, slitherlink.Problem{}, texts)
}
