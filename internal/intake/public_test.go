package intake_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func TestFilesAsPeopleHaveThem(t *testing.T) {
	const (
		board  = "1\n2\n12\n21\n"
		clues  = "1\n2 3\n#.#.#.#\n.2.?.0.\n#.#.#.#\n.?.3.1.\n#.#.#.#\n"
		domino = "1\n1 2\n#-#-#\n|3.?|\n#-#-#\n"
	)
	nine := strings.Repeat("123456123\n", 9)
	for _, test := range []struct {
		p                puzzle.Problem
		text, want, note string
		output           string
	}{
		{p: slither, text: "2.0\n.31\n", want: clues, note: "the format clues (grid of clues): 1 board with 2 rows of 3"},
		{p: slither, text: "\uFEFFDaily puzzle\r\n---\r\n2,.,0\r\n.,3,1\r\n", want: clues, note: "Daily puzzle"},
		{p: slither, text: "https://puzz.link/p?slither/3/2/7", note: "covers only 2 of its 6 cells, so it may be cut short"},
		{p: slither, text: "https://puzz.link/p?slither%2F3%2F2%2F7", note: "covers only 2 of its 6 cells"},
		{p: flood, text: "# mine\n2 2 2\n1 2 2 1\n2\n", want: board, note: "the number after the board, 2"},
		{p: flood, text: nine + "\n" + nine, want: "2\n9\n" + nine + "9\n" + nine, note: "2 boards of 9 × 9"},

		// A file that could be read before keeps its reading.
		{p: flood, text: "2 3 3\n1 2 3\n2 3 1\n", want: "1\n3\n233\n123\n231\n", note: "1 board with 2 rows of 3: for that, use --from grid"},
		{p: flood, text: nine[10:], note: "read as 8 boards of 3 × 3"},
		{p: flood, text: "2a3b1a2g3", note: "choose the problem slitherlink"},

		{p: flood, text: "1 2 12 21 |", want: board, note: "a table's “|”"},
		{p: flood, text: "Input: 1 2 12 21", want: board, note: "“Input:”"},
		{p: flood, text: "| Input | Output |\n|---|---|\n| 1 2 12 21 | 2 1 1 0 0 0 0 |\n", want: board, output: "2 1 1 0 0 0 0\n", note: "the output"},
		{p: flood, text: "Sample Input 1\n" + board + "Sample Output 1\n2\n1 1 0 0 0 0\n", want: board, output: "2\n1 1 0 0 0 0\n", note: "from line 6"},
		{p: flood, text: board + "\n3\n1 2 0 0 0 0\n", want: board, output: "3\n1 2 0 0 0 0\n", note: "from line 6"},
		{p: slither, text: "输入样例：\n" + domino + "输出样例：\nVALID\n", want: domino, output: "VALID\n", note: "the output"},
		{p: slither, text: "1 1 2 #-#-# |3.?| #-#-# | INVALID |", want: domino, output: "INVALID\n", note: "the output"},
	} {
		doc := intake.Open(known, []byte(test.text))
		if p, _ := doc.Detect(""); p != test.p {
			t.Errorf("%q is detected as %T", test.text, p)
		}
		input, err := doc.Read(test.p, intake.Options{})
		got, notes := string(puzzle.Input(input.Cases...)), strings.Join(input.Notes, " ")
		if err != nil || test.want != "" && got != test.want || !strings.Contains(notes, test.note) || string(input.Output) != test.output {
			t.Errorf("%q gives %q, the output %q, the notes %q and %v", test.text, got, input.Output, notes, err)
		}
	}
}

func TestWhatIsNotReadIsNamed(t *testing.T) {
	for _, test := range []struct {
		p          puzzle.Problem
		text, want string
	}{
		{flood, "RGB\nGBR\nBRG\n", "a board of letters: to take each letter for a colour, use --from bare"},
		{flood, "123\n321\n", "if this is 1 board with 2 rows of 3, use --from grid"},
		{flood, "015\n150\n501\n", "line 1, column 1, case 1: there is no colour 0"},
		{flood, "[[1, 2], [2, 1]]", "this is JSON"},
		{flood, "5 5\n2 2 1 - -\n- - - 3 3\n- 2 2 - 2\n2 2 0 - 2\n- - 3 3 -\n", "looks like a Slitherlink input"},
		{flood, "2\n12\n20\n", "there is no colour 0"},
		{flood, "1\n2\n12\n21\n6\n1 2 3 4 5 6\n1 2 3 4 5 6\n", "more follows"},
		{flood, "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :5:Flood\nCPARAMS :7:2x2c3m5\nDESC    :6:0120,3\n", "Simon Tatham's Flood: give its game ID instead, which the game shows under Game > Specific (2x2c3m5:0120,3)"},
		{slither, "https://example.org/penpa-edit/#m=solve&p=AAAA", "a Penpa+ link"},
		{flood, "hello there, this is some prose.\nAnd more of it.\n", "text with no board in it"},
		{slither, "here is the puzzle that we spoke of", "text with no board in it"},
		{slither, "https://example.org/puzzles/17", "links are never fetched"},
		{slither, "5 5\n5 2 2 5 3\n5 2 5 5 5\n3 2 5 5 5\n5 5 5 3 5\n5 3 5 5 2\n", "line 2, column 1, case 1: a clue from 0 to 4"},
		{slither, "3,,3\n2,,2\n", "line 1 has an empty cell"},
	} {
		if _, err := intake.Read(known, test.p, []byte(test.text), intake.Options{}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q gives the error %v, want %q", test.text, err, test.want)
		}
	}
}

func TestOnlyTheContestsFormatIsHeldToItsLimits(t *testing.T) {
	input := must(intake.Read(known, flood, []byte(strings.Repeat("1789\n", 21)), intake.Options{From: "lines"}))
	if notes := strings.Join(input.Notes, " "); strings.Contains(notes, "contest") {
		t.Errorf("a benchmark set has the notes %q", notes)
	}
}

func TestABoardMayStartAsAProgramDoes(t *testing.T) {
	if input, err := intake.Read(known, flood, []byte("MZ\n12\n"), intake.Options{From: "bare"}); len(input.Cases) != 1 {
		t.Error(err)
	}
}

func TestASheetOfNotesIsPassedOver(t *testing.T) {
	book := excelize.NewFile()
	must(0, book.SetCellValue("Sheet1", "A1", "Boards for week 3"))
	must(book.NewSheet("Boards"))
	for i, row := range []int{1, 2, 12, 21} {
		must(0, book.SetCellValue("Boards", fmt.Sprint("A", i+1), row))
	}
	input, err := intake.Read(known, flood, must(book.WriteToBuffer()).Bytes(), intake.Options{})
	if err != nil || !strings.Contains(input.Notes[0], "“Boards”") {
		t.Errorf("the notes are %q, and the error %v", input.Notes, err)
	}
}
