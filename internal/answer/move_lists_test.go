package answer

import (
	"testing"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func TestGamesAreReadAsSolversPrintThem(t *testing.T) {
	for _, test := range []struct {
		colours    int
		line, want string
	}{
		{6, "2345", "2345"},
		{6, "[2, 3, 4, 5]", "2345"},
		{6, "['2', '3', '4', '5']", "2345"},
		{6, "2;3;4;5;", "2345"},
		{6, `{"moves":[2,3,4,5],"lower_bound":4,"optimal":true}`, "2345"},
		{6, "4 2345", "2345"},
		{6, "121212121212\t12", "121212121212"},
		{6, "7 1 2 1 2 1 2 1", "1212121"},
		{6, "3 1 2 1", "3121"}, // 3 is a colour
		{6, "12 34 56", "123456"},
		{12, "11 12 1 10", "BC1A"},
		{12, "bc1a", "BC1A"},
		{12, "12", "12"},
	} {
		games, err := ReadGames([]byte(test.line+"\r\n1\r\n"), []int{test.colours, 6})
		if err != nil || puzzle.FormatMoves(games[0]) != test.want {
			t.Errorf("%q: got %v, %v; want %s", test.line, games, err, test.want)
		}
	}
}
