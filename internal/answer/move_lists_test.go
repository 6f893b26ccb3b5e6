package answer

import (
	"fmt"
	"slices"
	"strings"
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

func TestBoardNumbersAreSkippedUnlessTheyCouldBeMoves(t *testing.T) {
	for given, want := range map[string]string{
		"1,23\n2,45\n":      "[[2 3] [4 5]]",
		"0 2 3\n1 4 5\n":    "[[2 3] [4 5]]",
		"1: 2 3\n2: 4 5\n":  "[[2 3] [4 5]]",
		"1,2,23\n2,3,456\n": "[[2 3] [4 5 6]]",
		"1 2 3\n2 4 5\n":    "[[1 2 3] [2 4 5]]",
		"123\n245\n":        "[[1 2 3] [2 4 5]]",
		"1 2 3\n2 4 5\n3 2 1\n4 1\n5 1\n6 1\n7 1\n": "[[2 3] [4 5] [2 1] [1] [1] [1] [1]]",
	} {
		games, err := ReadGames([]byte(given), slices.Repeat([]int{6}, strings.Count(given, "\n")))
		if got := fmt.Sprint(games); got != want || err != nil {
			t.Errorf("%q gives %s, %v; want %s", given, got, err, want)
		}
	}
}
