package floodit

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func TestGreedyGames(t *testing.T) {
	for _, test := range []struct{ name, board, moves, output string }{
		{"one tile", "1 4", "", "0\n0 0 0 0 0 0\n"},
		{"one colour", "3 222 222 222", "", "0\n0 0 0 0 0 0\n"},
		{"a tie goes to the lowest colour", "2 15 31", "315", "3\n1 0 1 0 1 0\n"},
		{"a large region ties with small ones of a lower colour", "3 111 232 431", "2314", "4\n1 1 1 1 0 0\n"},
		{"small regions tie with a large one of a lower colour", "3 111 323 421", "2314", "4\n1 1 1 1 0 0\n"},
		{"tiles count, not regions", "3 111 232 333", "32", "2\n0 1 1 0 0 0\n"},
		{"corners do not join", "2 12 21", "21", "2\n1 1 0 0 0 0\n"},
		{"one row", "5x1 12213", "213", "3\n1 1 1 0 0 0\n"},
		{"one column", "1x4 6 5 5 6", "56", "2\n0 0 0 0 1 1\n"},
		{"a row does not wrap round", "3x2 112 233", "23", "2\n0 1 1 0 0 0\n"},
		{"more than six colours", "2 18 88", "8", "1\n0 0 0 0 0 0 0 1\n"},
	} {
		c, err := puzzle.ParseCase(Problem{}, test.board)
		if err != nil {
			t.Fatal(err)
		}
		if got := c.Judge(); got.Trace == nil || puzzle.FormatMoves(got.Trace) != test.moves || got.Output != test.output {
			t.Errorf("%s: got %v and %q, want %s and %q", test.name, got.Trace, got.Output, test.moves, test.output)
		}
	}
}

func TestSampleGames(t *testing.T) {
	cases, err := puzzle.Parse(Problem{}, puzzle.NewReader([]byte(sampleInput)))
	if err != nil {
		t.Fatal(err)
	}
	var games []string
	for _, c := range cases {
		games = append(games, puzzle.FormatMoves(c.Judge().Trace))
	}
	if got, want := strings.Join(games, " "), "343212351463 21212121 2345 2132"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGreedyMatchesModel(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		b := rapid.OneOf(anyBoard(12, 6), anyBoard(4, 3), anyBoard(7, puzzle.MaxColours)).Draw(t, "board")
		if got, want := b.Greedy(), modelOf(b).greedy(); !bytes.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestBothGreedyGamesAgree(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		for range 50 {
			b := mixedBoard(rapid.Uint64().Draw(t, "seed"), contestSide-rapid.IntRange(0, 19).Draw(t, "narrower"),
				contestSide-rapid.IntRange(0, 19).Draw(t, "lower"), contestColours-rapid.IntRange(0, 5).Draw(t, "fewer"))
			b.start = rapid.IntRange(0, len(b.tiles)-1).Draw(t, "start")
			if got, want := b.Greedy(), b.greedyAny(); !bytes.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

// Games that are played side by side differ in length, size and colours.
func TestABatchGivesEachBoardsOwnOutput(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var cases []puzzle.Case
		want := ""
		for _, b := range rapid.SliceOfN(rapid.OneOf(anyBoard(contestSide, 6), anyBoard(3, 2), anyBoard(22, 7)), 0, 7).Draw(t, "boards") {
			cases, want = append(cases, b), want+string(b.appendOutput(nil, b.greedyAny()))
		}
		if got := puzzle.AppendOutputs(nil, Problem{}, cases); string(got) != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

// The model is too slow for large boards, so there the plain game stands in.
func TestGreedyMatchesReplayOnLargeBoards(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		b := mixedBoard(rapid.Uint64().Draw(t, "seed"), puzzle.MaxSide-rapid.IntRange(0, 127).Draw(t, "narrower"),
			puzzle.MaxSide-rapid.IntRange(0, 127).Draw(t, "lower"), rapid.IntRange(1, puzzle.MaxColours).Draw(t, "colours"))
		replay, err := b.Replay(b.Greedy())
		if err != nil || !replay.Finished {
			t.Fatalf("finished: %t, error: %v", replay.Finished, err)
		}
		for i, step := range replay.Steps {
			if want := slices.Index(step.Gains, slices.Max(step.Gains)) + 1; step.Colour != want {
				t.Fatalf("move %d is %d, want %d", i+1, step.Colour, want)
			}
		}
	})
}

func TestReplayMatchesModel(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		b := anyBoard(7, 8).Draw(t, "board")
		game := anyGame(t, b)
		game = game[:len(game)-rapid.IntRange(0, len(game)).Draw(t, "unplayed")]
		m := modelOf(b)
		want := puzzle.Replay{Colours: b.colours, Joined: slices.Repeat([]int{-1}, len(b.tiles)), Start: len(m.flood()), Steps: []puzzle.Step{}}
		for step := 0; ; step++ {
			for _, tile := range m.flood() {
				if want.Joined[tile] < 0 {
					want.Joined[tile] = step
				}
			}
			if step == len(game) {
				break
			}
			gains := make([]int, b.colours)
			for i := range gains {
				gains[i] = len(m.play(byte(i+1)).flood()) - len(m.flood())
			}
			m = m.play(game[step])
			want.Steps = append(want.Steps, puzzle.Step{Colour: int(game[step]), Gained: gains[game[step]-1], Flooded: len(m.flood()), Gains: gains})
		}
		want.Finished = m.over()
		if got, err := b.Replay(game); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("game %v: got %+v, %v; want %+v", game, got, err, want)
		}
	})
}

func TestNewBoardRefusesBadBoards(t *testing.T) {
	for want, b := range map[string]Board{
		"0 × 1 is outside":   {height: 1},
		"1 × 129 is outside": {width: 1, height: 129},
		"do not fill":        {width: 2, height: 2, tiles: []byte{1, 2, 3}},
		"colours run from 1": {width: 1, height: 1, tiles: []byte{0}},
		"to 35":              {width: 1, height: 1, tiles: []byte{36}},
	} {
		if _, err := NewBoard(b.width, b.height, b.tiles); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheQuickRowReaderTakesOnlyTheContestsColours(t *testing.T) {
	for at := range 11 {
		for name := range 256 {
			names, tiles := []byte("16253416253"), make([]byte, 11)
			names[at] = byte(name)
			ok := readUsualRow(names, tiles)
			if ok != ('1' <= name && name <= '6') || ok && puzzle.FormatMoves(tiles) != string(names) {
				t.Fatalf("%q is read as %v: %t", names, tiles, ok)
			}
		}
	}
}

// contestInput returns an input of boards of the contest's largest size.
func contestInput(boards int) []byte {
	cases := make([]puzzle.Case, boards)
	for i := range cases {
		cases[i] = mixedBoard(uint64(i), contestSide, contestSide, contestColours)
	}
	return puzzle.Input(cases...)
}

// BenchmarkLargestContestFile parses and judges 20 boards of 20 × 20.
func BenchmarkLargestContestFile(b *testing.B) {
	input := contestInput(contestCases)
	b.ReportAllocs()
	for b.Loop() {
		cases, err := puzzle.Parse(Problem{}, puzzle.NewReader(input))
		if err != nil {
			b.Fatal(err)
		}
		for _, c := range cases {
			c.Judge()
		}
	}
}
