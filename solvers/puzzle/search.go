package puzzle

import "context"

// A Searcher is a [Case] with a question that takes real work: the shortest
// game, or the solutions of a puzzle.
type Searcher interface {
	// Search answers it. When ctx ends or memory runs out, it soon returns what
	// it knows so far, with no error and no claim that it has not proved. A
	// search that finishes always gives the same finding. An error means bad
	// options.
	Search(ctx context.Context, options SearchOptions) (Finding, error)
	// Verify checks all of a finding that can be checked without searching. It
	// accepts any value, so a finding may come from another machine.
	Verify(f Finding) error
}

// SearchOptions steer a search. The zero value asks for a proof.
type SearchOptions struct {
	Strategy string // empty for the problem's default
	Width    int    // of a beam; 0 for the default
	Memory   int64  // bytes that the search may hold; 0 for the default
	// Jobs is how many goroutines may share the search; 0 means one. The finding
	// does not depend on it.
	Jobs int

	// Explain also compares the finding with the case's own attempt, which
	// fills in BestGame.Review, or Solutions.Closest and Solutions.Conflict.
	Explain bool
	// Game is the finished game to review in place of the contest's.
	Game []byte

	// Progress, if set, is called on the searching goroutine with each better
	// finding, which it may keep.
	Progress func(Finding)
}

// A Finding is what a search found: exactly one of its parts is set. Its JSON
// is that part's fields.
type Finding struct {
	*BestGame
	*Solutions
}

// A BestGame is the shortest game found on a [Player]'s board.
type BestGame struct {
	Moves      []int   `json:"moves"`       // never nil
	LowerBound int     `json:"lower_bound"` // no game is shorter: proved
	Optimal    bool    `json:"optimal"`     // the bound equals the game's length
	Review     *Review `json:"review,omitempty"`
}

// A Review compares a game with best play.
type Review struct {
	// Slips lists the moves, from 1, that are proved to lose ground: best play
	// needs as many moves after each as it did before.
	Slips []int `json:"slips"`
	// Complete reports that every other move is proved to lose none.
	Complete bool `json:"complete"`
}

// A Multiplicity is how many solutions a puzzle has.
type Multiplicity string

// The multiplicities.
const (
	None    Multiplicity = "none"
	One     Multiplicity = "one"
	Several Multiplicity = "several"
	Unknown Multiplicity = "unknown" // the search was stopped
)

// Solutions are the solutions found for a [Sketcher]'s clues.
type Solutions struct {
	Count Multiplicity `json:"solutions"`
	// Boards holds up to two solutions, each as its rows in the contest's
	// format; it is never nil. With Explain, the first is the one found to be
	// closest to the case's own drawing.
	Boards [][]string `json:"boards"`
	// Closest reports a proof that no solution is closer than the first.
	Closest bool `json:"closest,omitempty"`
	// Conflict is a small set of clues that cannot all hold.
	Conflict []Place `json:"conflict,omitempty"`
}

// Proved reports whether a longer search could not change the answer.
func (f Finding) Proved() bool {
	return f.BestGame != nil && f.Optimal || f.Solutions != nil && f.Count != Unknown
}

// Trace returns the game as a byte a move.
func (g *BestGame) Trace() []byte {
	trace := make([]byte, len(g.Moves))
	for i, colour := range g.Moves {
		trace[i] = byte(colour)
	}
	return trace
}

// A Redrawer is a [Searcher] that finds [Solutions].
type Redrawer interface {
	// Redraw returns the case that one of Solutions.Boards shows.
	Redraw(rows []string) (Case, error)
}
