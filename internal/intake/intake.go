// Package intake is the one step that turns a person's file into cases, for
// every problem, page, route and command.
//
// A file passes through three forms. Its bytes are decoded into the text that
// the person sees ([Text]), and every error's line and column refer to that. A
// tidy copy of the text has the same lines, with plain characters for those
// that editors and spreadsheets put in. The problem's parsers read that copy,
// in each format that it might have. A clean input skips all of this.
//
// [Unpack] and [Walk] turn folders and archives into single files.
package intake

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// ErrTooLarge is the error for a file past [puzzle.MaxBytes].
var ErrTooLarge = errs.Errorf(errs.TooLarge, "the input is past the limit of %d MiB, counted after unpacking", puzzle.MaxBytes>>20)

// Options steer the reading of one file.
type Options struct {
	// Strict applies the contest's limits and, unless From names another
	// format, its format byte for byte.
	Strict bool
	From   string // the file's format; empty to detect it
}

// An Input is a file that was read.
type Input struct {
	Cases []puzzle.Case
	Notes []string // what was tidied, and what the contest would not allow
}

// Read reads data as an input of p. A malformed file gives a
// [*puzzle.InputError] and an oversized one [ErrTooLarge]; any other error is
// about the options. The known problems serve to recognise an input that was
// meant for another.
func Read(known puzzle.Problems, p puzzle.Problem, data []byte, options Options) (Input, error) {
	if options.From != "" {
		if err := CheckFormat(p, options.From); err != nil {
			return Input{}, err
		}
	}
	data, err := unwrap(data)
	if err != nil {
		return Input{}, err
	}
	contest := options.From == "" || options.From == Contest
	if contest && !options.Strict {
		if input, ok := readClean(p, data); ok {
			return input, nil
		}
	}

	doc, err := open(data)
	if err != nil {
		return Input{}, err
	}
	got := doc.read(p, options)
	if got.err != nil {
		return Input{}, doc.diagnose(known, p, got.err)
	}
	if contest && options.Strict {
		if err := checkExact(doc, got, data); err != nil {
			return Input{}, err
		}
	}
	return Input{got.cases, slices.Concat(doc.notes(got), got.notes)}, nil
}

// readClean reads an input that needs no tidying and no note about it, straight
// from the caller's bytes.
func readClean(p puzzle.Problem, data []byte) (Input, bool) {
	if !bytes.HasSuffix(data, []byte("\n")) || bytes.HasSuffix(data, []byte("\r\n")) {
		return Input{}, false
	}
	r := puzzle.NewReader(data)
	cases, err := puzzle.Parse(p, r)
	return Input{cases, r.Notes()}, err == nil && r.Layout() == puzzle.Layout{}
}

// malformed returns an error about a whole file.
func malformed(format string, args ...any) *puzzle.InputError {
	return &puzzle.InputError{Expected: "a puzzle's input", Message: fmt.Sprintf(format, args...)}
}
