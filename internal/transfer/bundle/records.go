// Package bundle reads and writes the file that carries submissions from one
// archive to another: JSON Lines in gzip. The first line names the format. Each
// submission has a line, and a large one goes on in "more" lines. The last line
// counts the submissions and holds the SHA-256 of the lines between, so a file
// that was cut short or changed is always noticed.
//
// People keep bundles, so every later version must read every earlier format.
// Format 1 is format 2 with every submission on one line, every board written
// out, no owners and no digest.
package bundle

import (
	"time"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

const (
	formatName    = "contest-archive-bundle"
	formatVersion = 2
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// A line is any but the first. It has one of its first four fields.
type line struct {
	Submission *Submission `json:"submission,omitempty"`
	More       *more       `json:"more,omitempty"`
	// Withdrawn takes back the submission before it, which was erased or found
	// unreadable after some of it was written.
	Withdrawn bool   `json:"withdrawn,omitempty"`
	End       *int   `json:"end,omitempty"`
	Digest    []byte `json:"sha256,omitempty"`
}

// A Part is what a submission has that can be large.
type Part struct {
	Input  []byte `json:"input"`
	Answer []byte `json:"answer"` // null for none
	// Judgements are oldest first. There are none if they could not be salvaged.
	Judgements []Judgement `json:"judgements"`
}

// A more line adds to the submission before it.
type more struct {
	Cases []Case `json:"cases,omitempty"` // of the judgement before it
	Part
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
	// Owner identifies the account that uploaded it, in the archive that it is
	// from and in that archive's backups.
	Owner string `json:"owner,omitempty"`
	Part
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
	// Board is empty if the judgement before has the same board in this place.
	Board   string         `json:"board,omitempty"`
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
	Owner     string    `json:"owner,omitempty"`
	Moves     []byte    `json:"moves"`
}

// A Finding is a finished search.
type Finding struct {
	Game    []byte         `json:"game,omitempty"` // the saved game that it reviews
	Finding puzzle.Finding `json:"finding"`
}
