package checker

import (
	"io"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/tester/compare"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func TestAnOutputPastTheSizeLimitIsNotAcceptedForItsStart(t *testing.T) {
	p, _ := solvers.All().Find("floodit")
	board, _ := floodit.NewBoard(1, 1, []byte{1})
	right := board.Judge().Output
	output := io.MultiReader(strings.NewReader(right), strings.NewReader(strings.Repeat(" ", puzzle.MaxBytes)), strings.NewReader("wrong"))
	result, err := Test{Problem: p, Cases: []puzzle.Case{board}, Answer: []byte(right)}.Check(output, compare.Options{})
	if err != nil || result.Status != PresentationError {
		t.Errorf("got %+v, %v", result, err)
	}
}
