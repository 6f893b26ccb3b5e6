package slitherlink_test

import (
	"net/url"
	"testing"

	"github.com/contestarchive/contest-archive/solvers/puzzletest"
	"github.com/contestarchive/contest-archive/solvers/slitherlink"
)

var (
	square = unsolved("3 3", "2?0", "???", "?31")
	oblong = unsolved("2 3", "2?0", "?31")
)

var clueTexts = []puzzletest.Text{
	{Text: "2.0\n...\n.31\n", Cases: square},
	{Text: "2-0\n\n---\n\n-31\n", Cases: square},
	{Text: "2 _ 0\n_ ? _\n_ 3 1", Cases: square},
	{Text: "3\n2x0\nxxx\nx31\n", Cases: square},
	{Text: "2.0....31\n", Cases: square},
	{Text: "2a0d31\n2a0d31\n", Cases: square + square},
	{Text: "2.0\n.31\n\n2.0\n...\n.31\n", Cases: oblong + square},
	{Text: "# easy\n2 3\n\n2 -1 0\n-1 3 1\n# end", Cases: oblong},
	{Text: "3x2\n2.0\n.31\n", Cases: oblong},
	{Text: "2 3\n2a0a31\n", Cases: oblong},
	{Text: "2 3\n2.0\n.31\n\n...\n...\n\nTable 2\n3 3\n2.0....31", Cases: oblong + square},
	{Text: "3 5 1 . . . . . . . . . . . . . 2\n", Cases: unsolved("3 5", "1????", "?????", "????2")},
	{Text: "2 2\n. 1\n3 .\n", Cases: unsolved("2 2", "?1", "3?")},

	{Text: "2.0\n..\n.31\n", Error: "line 2, column 3, case 1: a row of 2 cells, and the board has 3 columns: write '.'"},
	{Text: "2 3\n2 5 0\n5 3 1\n", Error: "line 2, column 3, case 1: a clue from 0 to 4, or '.' for none expected, found '5'"},
	{Text: "---\n2.0\n.31\n", Error: "an empty cell is '.' here, and '-' before"},
	{Text: "3 3\n2.0\n.31\n", Error: "the input ends where a row of clues was expected"},
	{Text: "2 3\n2.0\n.31\n...\n", Error: "line 4, column 1, case 1: the header says 2 rows, and more follows"},
	{Text: "2a0a31\n", Error: "a line of 6 cells is not a square puzzle"},
	{Text: "200 3\n2.0\n", Error: "the limit of 128 cells a side"},
	{Text: "4.\n..\n", Strict: true, Error: "the clue 4"},
}

const (
	savedFile = "pzprv3.1/slither/1/2/3%20-%20/0%200%20/1%20-1%201%20/1%201%20/1%201%20/"
)

var linkTexts = []puzzletest.Text{
	{Text: "https://puzz.link/p?type=editor&net=x&slither/3/2/7531", Cases: oblong},
	{Text: "https://puzz.link/p?http://pzv.jp/p.html?slither/3/2/7531", Cases: oblong},
	{Text: "https://puzz.link/p?slither%2F3%2f2%2F7531=&fbclid=a_B-1", Cases: oblong},
	{Text: "https://puzz.link/p?slither/3/2/7531/?utm_source=a/b#top", Cases: oblong},
	{Text: "[today](http://pzv.jp/?slither/3/2/7531)", Cases: oblong},
	{Text: "https://example.org/url?q=" + url.QueryEscape("https://puzz.link/p?slither/3/2/7531") + "&sa=D", Cases: oblong},
	{Text: "https://puzz.link/p?type=editor&" + savedFile + "&utm=1", Cases: domino},
	{Text: "https://puzz.link/p?pzprv3/slither/1/2/3 - /1 -1 1 /1 1 /1 1 /", Cases: domino},
	{Text: "https://puzz.link/p?slither%2Ff%2F3%2F2%2F7531", Error: `the variant "full"`},
	{Text: "https://puzz.link/p?v:x/" + savedFile, Error: "a variant with rules of its own"},
	{Text: "https://puzz.link/p?type=editor&pzprv3/mashu/1/2/", Error: `another kind of puzzle, "mashu"`},
}

func TestReadClues(t *testing.T)        { readAs(t, "clues", clueTexts) }
func TestReadURLSpellings(t *testing.T) { readAs(t, "puzzlink", linkTexts) }

func TestACommentMayHoldTheWordPzprv3(t *testing.T) {
	const file = "pzprv3\nslither\n1\n2\n3 .\n1 0 1\n1 1\n1 1\ninfo:{\n \"comment\": \"saved as pzprv3 by me\"\n}\n"
	readAs(t, "pzprv3", []puzzletest.Text{{Text: file, Cases: domino}, {Text: file + file, Cases: domino + domino}})
}

func fuzz(f *testing.F, texts []puzzletest.Text) {
	var seeds []string
	for _, text := range texts {
		seeds = append(seeds, text.Text)
	}
	puzzletest.Fuzz(f, slitherlink.Problem{}, seeds...)
}

func FuzzClues(f *testing.F) { fuzz(f, clueTexts) }
func FuzzURL(f *testing.F)   { fuzz(f, linkTexts) }
