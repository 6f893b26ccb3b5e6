package floodit_test

import (
	"testing"

	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzletest"
)

const oblong = "3x2\n123\n321\n"

var gridTexts = []puzzletest.Text{
	{Text: "2 3\n1 2 3\n3 2 1\n", Cases: oblong},
	{Text: "2 3 3\n123\n321", Cases: oblong},
	{Text: "# a thesis\n2 3 3 # size\n1 2 3 3 2 1\n# best\n4\n# end\n", Cases: oblong},
	{Text: "2 3 3\n1 2 3 3 2 1 0\n2 3\n123\n321\n", Cases: oblong + oblong},
	{Text: "2 3\n0 0\n0 1 2\n2 1 0\n", Cases: oblong},
	{Text: "2 3 3\n0 1 2\n2 1 0\n", Cases: oblong},
	{Text: "2 1 12\n12\n10\n", Cases: "1x2\nC\nA\n"},
	{Text: "123\n321\n", Cases: oblong},
	{Text: "1 2\n2 10\n\n\n11\n12\n", Cases: "2\n12\n2A\n2\n11\n12\n"},
	{Text: "1 2 3\n2 3 1\n3 1 2\n", Cases: "3\n123\n231\n312\n"},

	{Text: "2 3\n1 2 0\n3 2 1\n", Error: "line 2, column 5, case 1: there is no colour 0"},
	{Text: "2 3 2\n1 2 3\n", Error: "the input ends where a row of tiles was expected"},
	{Text: "1 3 2\n1 2 3\n", Error: "this is colour 3, and the header says that there are 2"},
	{Text: "1 3\n1 2 36\n", Error: "36 is past the limit of 35 colours"},
	{Text: "4 3\n1 2 3 4\n1 2 3 4\n1 2 3 4\n", Error: "the header gives the rows first"},
	{Text: "2 3\n1 1\n1 2 3\n3 2 1\n", Error: "line 2, column 1, case 1: this line names a starting tile"},
	{Text: "2 3\n123\n321\n123\n", Error: "line 4, column 1, case 1: the header says 2 rows, and more follows"},
	{Text: "123\n231\n312\n\n123\n231\n", Error: "line 5, column 1, case 2: this board has 2 rows of 3 tiles"},
	{Text: "999 2\n1 2 3\n", Error: "the limit of 128 cells a side"},
	{Text: "1 1\n7\n", Strict: true, Error: "the contest allows colours 1 to 6"},
}

func TestReadGrid(t *testing.T) {
	for i := range gridTexts {
		gridTexts[i].Format = "grid"
	}
	puzzletest.Read(t, floodit.Problem{}, gridTexts)
}

func FuzzGrid(f *testing.F) {
	var seeds []string
	for _, text := range gridTexts {
		seeds = append(seeds, text.Text)
	}
	puzzletest.Fuzz(f, floodit.Problem{}, seeds...)
}
