// Package bundle reads and writes the file that carries submissions from one
// archive to another: JSON Lines in gzip. The first line names the format, each
// line after it is a [Submission], and the last counts them, so a file that was
// cut short is always noticed.
//
// People keep bundles, so every later version must read every earlier format.
package bundle

import (
	"time"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

const (
	formatName    = "contest-archive-bundle"
	formatVersion = 1
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// A line is any but the first. It has one of its fields.
type line struct {
	Submission *Submission `json:"submission,omitempty"`
	End        *int        `json:"end,omitempty"`
}

// A Submission is an upload with all that happened to it.
type Submission struct {
	UID       []byte    `json:"uid"`
	CreatedAt time.Time `json:"created_at"`
	Problem   string    `json:"problem"`
	Name      string    `json:"name"`
	Submitter string    `json:"submitter,omitempty"`
	Note      string    `json:"note,omitempty"`
	Tags      []string  `json:"tags,omitempty"`
	Hidden    bool      `json:"hidden,omitempty"`
	Strict    bool      `json:"strict,omitempty"`
	Format    string    `json:"format,omitempty"`
	Input     []byte    `json:"input"`
	Answer    []byte    `json:"answer"` // null for none

	Judgements []Judgement `json:"judgements"` // oldest first
}

// A Judgement is one time that a submission was judged.
type Judgement struct {
	CreatedAt time.Time          `json:"created_at"`
	Version   int                `json:"solver_version"`
	Verdict   puzzle.Verdict     `json:"verdict"`
	Answer    string             `json:"answer,omitempty"`
	Summary   string             `json:"summary"`
	Notes     []string           `json:"notes,omitempty"`
	Error     *puzzle.InputError `json:"error,omitempty"`
	Cases     []Case             `json:"cases,omitempty"`
}

// A Case is one board, and how it was judged.
type Case struct {
	Board   string         `json:"board"`
	Verdict puzzle.Verdict `json:"verdict"`
	Summary string         `json:"summary"`
	Output  string         `json:"output"`
	Width   int            `json:"width"`
	Height  int            `json:"height"`
	Trace   []byte         `json:"trace,omitzero"`
	Faults  []string       `json:"faults,omitempty"`

	// These belong to the board, so a bundle has them only where it first comes.
	Games    []Game    `json:"games,omitempty"`
	Findings []Finding `json:"findings,omitempty"`
}

// A Game is a person's saved game.
type Game struct {
	CreatedAt time.Time `json:"created_at"`
	Name      string    `json:"name"`
	Moves     []byte    `json:"moves"`
}

// A Finding is a finished search.
type Finding struct {
	Game    []byte         `json:"game,omitempty"` // the saved game that it reviews
	Finding puzzle.Finding `json:"finding"`
}
