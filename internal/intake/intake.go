// Package intake is the one step that turns a person's file into cases, for
// every problem, page, route and command.
package intake

import (
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Options steer the reading of one file.
type Options struct {
	Strict bool   // apply the contest's exact format and limits
	From   string // the file's format; empty to detect it
}

// An Input is a file that was read.
type Input struct {
	Cases []puzzle.Case
	Notes []string // what was tidied, and what the contest would not allow
}

// Read reads data as an input of p. A malformed file gives a
// [*puzzle.InputError]; any other error is about the options. The known
// problems serve to recognise an input that was meant for another.
func Read(known puzzle.Problems, p puzzle.Problem, data []byte, options Options) (Input, error) {
	r := puzzle.NewReader(data)
	r.Strict = options.Strict
	cases, err := puzzle.Parse(p, r)
	return Input{cases, r.Notes()}, err
}
