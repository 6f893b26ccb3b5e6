package boards

import (
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/templates/boardview"
	"github.com/contestarchive/contest-archive/templates/ui"
)

// Unstored draws a board that is not in the archive, for the page at a path to
// show: a game's replay at a step, or a drawing with its faults. It is nil for a
// case that has no picture. The page needs board.css and unstored.js.
func Unstored(b board.Board, path string, step int) (ui.Component, error) {
	drawer, ok := b.Case.(puzzle.Drawer)
	if !ok {
		return nil, nil
	}
	view := boardview.Case{Address: boardview.Address{Path: path}, Problem: b.Problem, Board: b.Case, Judgement: b.Case.Judge(), Picture: drawer.Draw()}
	if _, player := b.Case.(puzzle.Player); !player || view.Picture.Colours == nil {
		view.Drawing = &boardview.Drawing{Faults: board.Faults(b.Case)}
		return boardview.UnstoredBoard(view), nil
	}
	line, err := lineOf(b, boarddb.GreedyName, view.Judgement.Trace)
	view.Game = &boardview.Game{Line: *line, Step: min(max(0, step), len(line.Moves))}
	return boardview.UnstoredBoard(view), err
}
