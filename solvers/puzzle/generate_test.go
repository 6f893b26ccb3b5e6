package puzzle_test

import (
	"fmt"
	"log"

	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func ExampleGenerate() {
	cases, err := puzzle.Generate(floodit.Problem{}, puzzle.Recipe{Seed: 1, Cases: 1, Family: "checkerboard", Width: 3, Height: 3})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", puzzle.Input(cases...))
	// Output:
	// 1
	// 3
	// 252
	// 525
	// 252
}
