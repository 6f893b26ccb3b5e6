package boardview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/picture"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/searchdb"
	"github.com/contestarchive/contest-archive/templates/ui"
)

// A Search is a board's search, as its page shows it.
type Search struct {
	searchdb.Search
	Quick bool // the open page may ask for it by itself
	// Solution is the first solution found that is not the case's own drawing.
	Solution *puzzle.Picture
}

// stage is the state of the search, as far as it changes the panel's shape.
func (s *Search) stage() string {
	if s.State == searchdb.Running {
		return string(searchdb.Pending)
	}
	return string(s.State)
}

func (s *Search) progress() string {
	switch best := s.Finding.BestGame; {
	case s.State == searchdb.Pending:
		return "Waiting for its turn…"
	case best != nil:
		return fmt.Sprintf("Best so far: %s. No game is shorter than %s.", ui.Counted(len(best.Moves), "move"), ui.Number(best.LowerBound))
	case s.Finding.Solutions != nil && len(s.Finding.Boards) > 0:
		return "Found a solution, and still searching…"
	}
	return "Searching…"
}

// A question is the words for a search that has not ended.
type question struct{ title, text, action string }

func (c Case) question() question {
	switch {
	case c.Game != nil:
		return question{"Best game", "Could it be done in fewer moves?", "Find the best game"}
	case c.Drawing.Blank:
		return question{"Solution", "Has this puzzle exactly one solution?", "Count the solutions"}
	case len(c.Drawing.Faults) > 0:
		return question{"Repair", "What must change to make it valid?", "Find the closest solution"}
	}
	return question{"Other solutions", "Is this the only solution?", "Look for another"}
}

// BestTitle calls a game the best only when that is proved.
func BestTitle(g *puzzle.BestGame) string {
	if g.Optimal {
		return boarddb.BestName
	}
	return boarddb.BestFoundName
}

// gameVerdict compares the page's game with the best one found.
func (c Case) gameVerdict() string {
	best := c.Search.Finding.BestGame
	lost := len(c.Game.Moves) - len(best.Moves)
	bound := fmt.Sprintf("The search stopped before a proof: no game is shorter than %s.", ui.Number(best.LowerBound))
	switch {
	case best.Optimal && lost <= 0:
		return c.Game.Title + " cannot be beaten here."
	case best.Optimal:
		return fmt.Sprintf("%s takes %s more than the best game.", c.Game.Title, ui.Counted(lost, "move"))
	case lost > 0:
		return fmt.Sprintf("%s takes %s more than the best game found. %s", c.Game.Title, ui.Counted(lost, "move"), bound)
	}
	return bound
}

func slipWords(slips []int) string {
	const mostNamed = 6
	last := len(slips) - 1
	switch {
	case last == 0:
		return fmt.Sprintf("Move %d loses ground.", slips[0])
	case last < mostNamed:
		return fmt.Sprintf("Moves %s lose ground.", english.WordSeries(strings.Fields(spaced(slips)), "and"))
	}
	return fmt.Sprintf("%s of its moves lose ground, from move %d on.", ui.Number(len(slips)), slips[0])
}

// overlay returns a solution over the case's drawing: what to add and to remove.
func (c Case) overlay() picture.Scene {
	scene := picture.Scene{Picture: c.Picture}
	own, solution := slices.Concat(c.Picture.Lines...), slices.Concat(c.Search.Solution.Lines...)
	scene.Lines = [][]puzzle.Place{own}
	scene.Added, scene.Removed = without(solution, own), without(own, solution)
	if len(c.Drawing.Faults) == 0 {
		scene.Lit = slices.Concat(scene.Added, scene.Removed)
	}
	return scene
}

func without(places, others []puzzle.Place) []puzzle.Place {
	other := make(map[puzzle.Place]bool, len(others))
	for _, p := range others {
		other[p] = true
	}
	return slices.DeleteFunc(slices.Clone(places), func(p puzzle.Place) bool { return other[p] })
}

// solutionTitle calls a solution the closest only when that is proved.
func (c Case) solutionTitle() string {
	switch found := c.Search.Finding.Solutions; {
	case len(c.Drawing.Faults) == 0:
		return "Another solution"
	case found.Count == puzzle.One:
		return "The only solution"
	case found.Closest:
		return "The closest solution"
	}
	return "The closest solution found"
}

// conflict returns the clues alone, with those that cannot all hold marked.
func (c Case) conflict() picture.Scene {
	scene := picture.Scene{Picture: c.Picture}
	scene.Lines, scene.Faults = nil, c.Search.Finding.Conflict
	return scene
}

func countWords(count puzzle.Multiplicity) string {
	switch count {
	case puzzle.None:
		return "These clues have no solution."
	case puzzle.One:
		return "These clues have exactly one solution."
	case puzzle.Several:
		return "These clues have several solutions."
	}
	return "The search stopped before it could count the solutions."
}

func conflictWords(clues []puzzle.Place) string {
	const mostNamed = 6
	var names []string
	for _, clue := range clues {
		names = append(names, fmt.Sprintf("row %d, column %d", clue.Row, clue.Column))
	}
	switch {
	case len(names) == 1:
		return "The clue in " + names[0] + " cannot hold."
	case len(names) <= mostNamed:
		return "These cannot hold together: " + strings.Join(names, "; ") + "."
	}
	return fmt.Sprintf("The %s marked clues cannot hold together.", ui.Number(len(names)))
}
