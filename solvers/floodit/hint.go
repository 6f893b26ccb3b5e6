package floodit

import (
	"context"
	"fmt"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Hint returns the next move of the shortest finish that it finds before ctx
// ends. Its message calls the move best only when that is proved.
func (b *Board) Hint(ctx context.Context, sofar puzzle.Attempt) (puzzle.Hint, error) {
	g, err := b.playAll(sofar.Moves)
	if err != nil {
		return puzzle.Hint{}, err
	}
	if g.finished() {
		return puzzle.Hint{Message: "The board is one colour: the game is over."}, nil
	}
	position := newBoard(b.width, b.height, b.tilesAfter(sofar.Moves, g.joined))
	position.start = b.start
	f, err := position.Search(ctx, puzzle.SearchOptions{})
	if err != nil {
		return puzzle.Hint{}, err
	}
	name, left := puzzle.ColourName(byte(f.Moves[0])), puzzle.Count(len(f.Moves), "move")
	message := fmt.Sprintf("Colour %c is a best move: you can finish in %s from here, and no fewer.", name, left)
	if !f.Optimal {
		message = fmt.Sprintf("Try colour %c: you can finish in %s from here. A shorter way may exist, but it takes at least %d.", name, left, f.LowerBound)
	}
	return puzzle.Hint{Message: message, Colour: f.Moves[0]}, nil
}
