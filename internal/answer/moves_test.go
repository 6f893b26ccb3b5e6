package answer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func TestCheckMoves(t *testing.T) {
	board := parse(t, flood, "1 3 123 233 454")[0] // greedy plays 2345
	for _, c := range []struct {
		moves   string
		move    int
		message string
	}{
		{"2345", 0, "is the greedy game: it floods the board in 4 moves"},
		{"2354", 3, "floods the board, but move 3 is not greedy: colour 5 gains 1 tile, and colour 4 gains 2"},
		{"23", 3, "does not flood the board, and move 3 is missing: greedy goes on with colour 4"},
		{"", 1, "move 1 is missing"},
		{"234511", 5, "floods the board, but move 5 comes after the board is one colour"},
		{"29", 2, "move 2 plays a colour that the game does not have"},
	} {
		moves, _ := puzzle.ParseMoves(c.moves)
		r, err := CheckMoves(board, moves)
		if err != nil || r.Move != c.move || r.Right != (c.move == 0) || !strings.Contains(r.Message, c.message) {
			t.Errorf("%q: %+v, %v", c.moves, r, err)
		}
	}

	r, _ := CheckMoves(parse(t, flood, "1 2 12 31")[0], []byte{3, 1, 2})
	want := MoveReport{
		Finished: true, Move: 1, Played: 3, Greedy: 2, Playable: 3,
		Message: "The list floods the board, but move 1 breaks the tie rule: colours 2 and 3 both gain 1 tile, and the lower wins.",
	}
	if r != want {
		t.Errorf("got %+v", r)
	}
	if _, err := CheckMoves(parse(t, slither, slither.Describe().SampleInput)[0], nil); err == nil {
		t.Error("a drawing's moves were checked")
	}
}

func TestReadMoves(t *testing.T) {
	for _, c := range []struct {
		given string
		cases int
		want  string
	}{
		{"\uFEFF1, 2\r\n3\r\n", 1, "[[1 2 3]]"},
		{"\n12\n\n3\n\n", 2, "[[1 2] [3]]"},
		{"[1, 2]\n３，４\n", 2, "[[1 2] [3 4]]"},
		{"12\n\n3\n", 4, "[[1 2] [] [3] []]"},
		{"1\n2\n3\n", 2, "line 3: a surplus list of moves for 2 cases"},
		{"1\n\n\n\n2\n", 3, "2 lists of moves for 3 cases: give each case one line"},
		{"1\n2?\n", 2, "line 2: move 2 is '?', which is not a colour"},
	} {
		lists, err := ReadMoves([]byte(c.given), c.cases)
		got := fmt.Sprint(lists)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%q: got %s", c.given, got)
		}
	}
}
