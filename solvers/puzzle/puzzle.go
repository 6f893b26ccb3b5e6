// Package puzzle is the contract between a contest problem and the archive.
//
// A [Problem] describes itself and reads one [Case] at a time; a Case judges
// itself. That is enough to be uploaded, stored, listed and exported. The frame
// that contest inputs share (a count, that many cases, nothing more) is read
// by [Parse] and written by [Input], once for every problem.
//
// Everything else is an optional interface that callers look for, as package
// image does with its extras. A Case may be a [Drawer], an [Explainer], a
// [Player] or a [Searcher], for example. Nothing switches on a problem's name.
//
// A Case that was read without error never makes a later call fail, and never
// changes, so goroutines may share it.
package puzzle

import (
	"slices"
	"strconv"
	"time"
)

// The archive's own limits. Input beyond a contest's limits is judged, with a
// note, up to these.
const (
	MaxSide  = 128      // cells along one side of a board
	MaxCases = 100_000  // cases in one input
	MaxBytes = 64 << 20 // size of one input, after unpacking

	MaxMoves = MaxSide * MaxSide // in one game: a move for each cell is more than any needs
)

// A Problem is one contest problem.
type Problem interface {
	Describe() Description
	// ReadCase reads the next case in the contest's format. Its errors come
	// from the Reader, which knows the place.
	ReadCase(r *Reader) (Case, error)
}

// A Case is one test case of a problem.
type Case interface {
	Judge() Judgement
	// String returns the case in the contest's exact format, ending in a
	// newline. ReadCase reads it back, and equal cases give equal text: the
	// archive knows a board by it.
	String() string
}

// A Description is what a problem says about itself. In its paragraphs, text
// between backquotes is code.
type Description struct {
	Slug    string // the name in commands and URLs
	Title   string
	Summary string // one sentence
	Credit  string // the contest that set the problem

	Statement, Input, Output, Limits []string // paragraphs
	SampleInput, SampleOutput        string

	MaxCases  int           // the contest's limit on cases in one input
	TimeLimit time.Duration // the contest's limit for one input
	// MemoryLimit is the contest's limit in bytes, or 0 if it states none.
	MemoryLimit int64
	// SourceLimit is the contest's limit on a program's source in bytes, or 0.
	SourceLimit int64

	// Verdicts lists what a case can get, best first.
	Verdicts []Verdict
	// Version is stored with each judgement. Raise it when a change to the
	// solver can change a result.
	Version int
}

// Worst returns the verdict of an input that holds cases of both verdicts.
func (d Description) Worst(a, b Verdict) Verdict {
	if slices.Index(d.Verdicts, b) > slices.Index(d.Verdicts, a) {
		return b
	}
	return a
}

// A Verdict is one lower-case word for how a case or a whole input fared.
type Verdict string

// The verdicts.
const (
	Solved    Verdict = "solved"
	Valid     Verdict = "valid"
	Invalid   Verdict = "invalid"
	Malformed Verdict = "malformed" // the input could not be read; no case has it
)

// A Judgement is the result of one case.
type Judgement struct {
	Verdict Verdict
	Output  string // the contest's output for the case, ending in a newline
	Summary string // a few words, such as "12 moves"

	Width, Height int // in cells; zero for a problem without a board

	// Trace is the contest's game of a [Player], a byte a move. It is nil for
	// other cases, and empty but not nil for a game of no moves.
	Trace []byte
	// Faults names each kind of [Fault] that an [Explainer] has, once.
	Faults []string
}

// A BatchJudge is a [Problem] that finds the outputs of many cases faster than it
// judges them one by one.
type BatchJudge interface {
	// AppendOutputs appends the [Judgement].Output of each case to text.
	AppendOutputs(text []byte, cases []Case) []byte
}

// AppendOutputs appends the contest's output for some cases of p to text.
func AppendOutputs(text []byte, p Problem, cases []Case) []byte {
	if batch, ok := p.(BatchJudge); ok {
		return batch.AppendOutputs(text, cases)
	}
	for _, c := range cases {
		text = append(text, c.Judge().Output...)
	}
	return text
}

// Input writes cases as one input in the contest's exact format.
func Input(cases ...Case) []byte {
	text := append(strconv.AppendInt(nil, int64(len(cases)), 10), '\n')
	for _, c := range cases {
		text = append(text, c.String()...)
	}
	return text
}

// Count writes a number with its noun, such as "1 move" or "12 moves".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
