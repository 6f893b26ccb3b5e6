package searchview

import (
	"fmt"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/searchdb"
	"github.com/contestarchive/contest-archive/templates/ui"
)

// SoFar says how far a running search has come.
func SoFar(best puzzle.Finding) string {
	if best.BestGame == nil {
		return "Searching"
	}
	return fmt.Sprintf("%s so far, at least %d", ui.Counted(len(best.Moves), "move"), best.LowerBound)
}

// runningURL returns an address under that of a running search's board.
func runningURL(r searchdb.RunningSearch, path string) string {
	address := fmt.Sprint("/boards/", r.BoardID, path)
	if r.GameID != 0 {
		address += fmt.Sprint("?game=", r.GameID)
	}
	return address
}

func runningSubject(r searchdb.RunningSearch) string {
	subject := r.Problem
	if r.Width > 0 {
		subject += fmt.Sprintf(", %d\u00a0×\u00a0%d", r.Width, r.Height)
	}
	if r.GameID != 0 || r.GameIsGone {
		subject += ", reviewing a saved game"
	}
	return subject
}
