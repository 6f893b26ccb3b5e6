package submissionview

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/searchdb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/searchview"
	"github.com/contestarchive/contest-archive/templates/ui"
)

// CaseSearches is how the searches of a submission's cases stand.
type CaseSearches struct {
	searchdb.Counts
	IsGame  bool
	Trouble string // why those that are pending do not move
	// Unfinished holds, by number, the cases on the page whose searches were
	// asked for and are not done.
	Unfinished map[int]searchdb.Search
}

func (s CaseSearches) action() string {
	if s.IsGame {
		return "Find the best game"
	}
	return "Solve"
}

// button says what the one button does now.
func (s CaseSearches) button() string {
	switch {
	case s.Pending > 0:
		return "Cancel"
	case s.Cases == 1:
		return s.action()
	case s.IsGame && s.Done > 0:
		return s.action() + " for the rest"
	case s.IsGame:
		return s.action() + " for all"
	case s.Done > 0:
		return s.action() + " the rest"
	}
	return s.action() + " all"
}

// summary changes only when searching starts or ends, as screen readers speak it.
func (s CaseSearches) summary() string {
	switch {
	case s.Pending > 0 && s.Trouble != "":
		return ui.Sentence(s.Trouble)
	case s.Pending > 0:
		return "Searching…"
	case s.Done+s.Cancelled+s.Failed == 0:
		return ""
	}
	parts := []string{fmt.Sprint("Searched ", ui.Number(s.Done), " of ", ui.Counted(s.Cases, "case"))}
	for _, part := range []struct {
		n    int
		word string
	}{{s.Done - s.Proved, "stopped at a limit with no proof"}, {s.Cancelled, "cancelled"}, {s.Failed, "failed"}} {
		if part.n > 0 {
			parts = append(parts, ui.Number(part.n)+" "+part.word)
		}
	}
	return ui.Sentence(strings.Join(parts, "; "))
}

// withCases returns an address under the submission's, for the cases shown.
func (s Submission) withCases(path string) string {
	return s.at(path, "case", strconv.Itoa(s.Cases[0].Number))
}

// searchWords says how far a case's search has come, or what it found.
func (s CaseSearches) searchWords(c submissiondb.Case) string {
	switch a := s.Unfinished[c.Number]; {
	case c.Best.Searched:
		return bestWords(c.Best.Moves, c.Best.Proved, c.Best.Solutions)
	case a.State == searchdb.Running:
		return searchview.SoFar(a.Finding)
	case a.State == searchdb.Pending:
		return "Waiting"
	default:
		return ui.Words(a.State)
	}
}

func bestWords(moves int, proved bool, solutions puzzle.Multiplicity) string {
	switch {
	case moves >= 0 && proved:
		return ui.Counted(moves, "move") + ", proved best"
	case moves >= 0:
		return ui.Counted(moves, "move") + ", best found"
	}
	return map[puzzle.Multiplicity]string{
		puzzle.None: "No solution", puzzle.One: "One solution", puzzle.Several: "Several solutions", puzzle.Unknown: "Unknown",
	}[solutions]
}
