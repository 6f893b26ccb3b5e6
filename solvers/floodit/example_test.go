package floodit_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// sampleBoard returns the first board of the contest's sample.
func sampleBoard() *floodit.Board {
	var p floodit.Problem
	cases, err := puzzle.Parse(p, puzzle.NewReader([]byte(p.Describe().SampleInput)))
	if err != nil {
		log.Fatal(err)
	}
	return cases[0].(*floodit.Board)
}

func ExampleNewBoard() {
	board, err := floodit.NewBoard(3, 2, []byte{
		1, 2, 2,
		3, 3, 1,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(board.Judge().Output)
	// Output:
	// 3
	// 1 1 1 0 0 0
}

func ExampleBoard_Greedy() {
	fmt.Println(puzzle.FormatMoves(sampleBoard().Greedy()))
	// Output: 343212351463
}

func ExampleBoard_Replay() {
	replay, err := sampleBoard().Replay([]byte{3, 4})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("move 2 gains", replay.Steps[1].Gained, "tiles")
	// Output: move 2 gains 5 tiles
}

func ExampleBoard_Search() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	best, err := sampleBoard().Search(ctx, puzzle.SearchOptions{Explain: true})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(len(best.Moves), "moves; proved:", best.Optimal)
	fmt.Println("greedy loses ground at moves", best.Review.Slips)
	// Output:
	// 9 moves; proved: true
	// greedy loses ground at moves [4 5 7]
}

func ExampleBoard_Hint() {
	hint, err := sampleBoard().Hint(context.Background(), puzzle.Attempt{Moves: []byte{3, 4, 3}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(hint.Message)
	// Output: Colour 4 is a best move: you can finish in 6 moves from here, and no fewer.
}

func ExampleBoard_Verify() {
	claim := puzzle.Finding{BestGame: &puzzle.BestGame{Moves: []int{3, 4}, LowerBound: 2, Optimal: true}}
	fmt.Println(sampleBoard().Verify(claim))
	// Output: the board is not one colour after 2 moves
}
