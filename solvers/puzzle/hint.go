package puzzle

import "context"

// A Hinter is a [Case] that can help a person who is part of the way through.
type Hinter interface {
	// Hint returns the next step. When ctx ends it returns the best hint it
	// has, which may be only a sentence. An error means a bad attempt.
	Hint(ctx context.Context, sofar Attempt) (Hint, error)
}

// An Attempt is a person's work so far: moves for a [Player], and lines and
// crosses for a [Sketcher].
type Attempt struct {
	Moves   []byte
	Lines   []Place
	Crosses []Place
}

// A Hint is the next step, with its reason.
type Hint struct {
	Message string `json:"message"`
	// Colour is the move to play, or 0.
	Colour int `json:"colour,omitempty"`
	// Wrong is a line or a cross to take back.
	Wrong *Place `json:"wrong,omitempty"`
	// Clash holds lines and crosses that each fit some solution, but fit none
	// together. The last is the one to take back.
	Clash []Place `json:"clash,omitempty"`
	// Deductions lead to a new line, which the last of them draws.
	Deductions []Deduction `json:"deductions,omitempty"`
}

// A Deducer is a [Sketcher] that can show how its clues are solved.
type Deducer interface {
	// Deduce returns the steps from a blank board to a solution. They stop
	// short when the clues have none, or when ctx ends.
	Deduce(ctx context.Context) []Deduction
}

// A Deduction is one step of reasoning.
type Deduction struct {
	Reason  string  `json:"reason"`            // a sentence
	Lines   []Place `json:"lines,omitempty"`   // segments that it draws
	Crosses []Place `json:"crosses,omitempty"` // segments that it rules out
	Because []Place `json:"because,omitempty"` // the places that the reason speaks of
}

// A Setter is a [Problem] that can make puzzles with exactly one solution.
type Setter interface {
	// Set returns a blank puzzle, the same for the same seed and size, and a
	// grade: the hardest reasoning that it needs.
	Set(ctx context.Context, seed uint64, width, height int) (Case, Grade, error)
}

// A Grade is how hard a puzzle is.
type Grade struct {
	Name   string // one word, such as "easy"
	Reason string // the reasoning that it needs, in a few words
}
