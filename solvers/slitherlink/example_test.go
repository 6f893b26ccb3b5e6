package slitherlink_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink"
)

func readBoard(text string) *slitherlink.Board {
	c, err := puzzle.ParseCase(slitherlink.Problem{}, text)
	if err != nil {
		log.Fatal(err)
	}
	return c.(*slitherlink.Board)
}

func ExampleBoard_Faults() {
	board := readBoard(`1 2
		#-#-#
		|3.3.
		#-#-#`)
	fmt.Println(board.Judge().Verdict)
	for _, fault := range board.Faults() {
		fmt.Println(fault.Message)
	}
	// Output:
	// invalid
	// The line comes to a dead end at the dot in row 1, column 3.
	// The clue 3 in row 1, column 2 has 2 sides drawn.
	// The line comes to a dead end at the dot in row 2, column 3.
}

func ExampleBoard_Search() {
	board := readBoard("2 3  #.#.#.# .3.?.3. #.#.#.# .1.0.?. #.#.#.#")
	finding, err := board.Search(context.Background(), puzzle.SearchOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(finding.Count, finding.Boards)

	board = readBoard("2 3  #.#.#.# .3.?.3. #.#.#.# .1.1.1. #.#.#.#")
	finding, _ = board.Search(context.Background(), puzzle.SearchOptions{})
	fmt.Println(finding.Count)
	fmt.Println(strings.Join(finding.Boards[0], "\n"))
	// Output:
	// none []
	// one
	// #-#-#-#
	// |3.?.3|
	// #-#-#-#
	// .1.1.1.
	// #.#.#.#
}

func ExampleBoard_Hint() {
	board := readBoard("2 3  #.#.#.# .3.?.3. #.#.#.# .1.1.1. #.#.#.#")
	sofar := puzzle.Attempt{Lines: []puzzle.Place{{Part: puzzle.Vertical, Row: 1, Column: 2}}}
	hint, err := board.Hint(context.Background(), sofar)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(hint.Message)
	// Output: Take back the line on the segment below the dot in row 1, column 2: no solution uses it.
}

func ExampleBoard_Deduce() {
	for _, step := range readBoard("1 2  #.#.# .3.3. #.#.#").Deduce(context.Background())[:2] {
		fmt.Println(step.Reason)
	}
	// Output:
	// The 3 in row 1, column 1 has another 3 next to it. Without its far side, either would leave the other only two sides, so draw both far sides.
	// The line that reaches the dot in row 1, column 1 has only one way on, so draw it.
}

func ExampleProblem_Set() {
	c, grade, err := slitherlink.Problem{}.Set(context.Background(), 2, 7, 7)
	if err != nil {
		log.Fatal(err)
	}
	finding, _ := c.(puzzle.Searcher).Search(context.Background(), puzzle.SearchOptions{})
	fmt.Println(grade.Name, finding.Count)
	// Output: medium one
}
