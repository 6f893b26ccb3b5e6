// Package intake is the one step that turns a person's file into cases, for
// every problem, page, route and command.
//
// A [Document] holds a file in three forms, and makes each once. Its bytes are
// decoded into the text that the person sees, and every error's line and column
// refer to that. A tidy copy of the text has the same lines, with plain
// characters for those that editors and spreadsheets put in. A problem's parsers
// read that copy, in each format that it might have. A clean input is parsed
// straight from its bytes.
package intake

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// smallFile is the size up to which a file is cheap to read in several ways.
const smallFile = 256 << 10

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
	// Output is a sample's output that was pasted after its input, or nil.
	Output []byte
}

// A Document is a file that may be an input. It remembers what it has parsed, so
// detecting its problem, reading it and explaining a refusal share that work. It
// is not safe for concurrent use.
type Document struct {
	known    puzzle.Problems
	data     []byte // unpacked
	decoded  func() (decoding, error)
	source   decoding // source and tidy are set by prepare
	tidy     tidied
	readings map[readingKey]reading
}

type readingKey struct {
	slug    string
	options Options
	raw     bool // of the bytes, not of the tidy text
}

// Open unpacks a file that may be an input of one of the known problems.
func Open(known puzzle.Problems, data []byte) *Document {
	data, err := unpack.Content(data)
	return &Document{known: known, data: data, readings: map[readingKey]reading{}, decoded: sync.OnceValues(func() (decoding, error) {
		switch {
		case err == nil:
			return decode(data, known)
		case errors.Is(err, unpack.ErrTooLarge):
			return decoding{}, err
		}
		return decoding{}, malformed("this .gz file is damaged: %v", errors.Unwrap(err))
	})}
}

// Read opens data and reads it as an input of p.
func Read(known puzzle.Problems, p puzzle.Problem, data []byte, options Options) (Input, error) {
	return Open(known, data).Read(p, options)
}

// Read reads the document as an input of p. A malformed file gives a
// [*puzzle.InputError] and an oversized one [unpack.ErrTooLarge]; any other error
// is about the options.
func (doc *Document) Read(p puzzle.Problem, options Options) (Input, error) {
	if err := CheckFormat(p, cmp.Or(options.From, Contest)); err != nil {
		return Input{}, err
	}
	contest := options.From == "" || options.From == Contest
	if contest && !options.Strict && doc.isClean(p) {
		got := doc.rawReading(p)
		return Input{Cases: got.cases, Notes: got.notes}, nil
	}
	if err := doc.prepare(); err != nil {
		return Input{}, err
	}
	got := doc.read(p, options)
	if got.err != nil {
		return Input{}, doc.diagnose(p, got)
	}
	if contest && options.Strict {
		if err := doc.checkExact(got); err != nil {
			return Input{}, err
		}
	}
	notes := slices.Concat(doc.notes(got), got.notes)
	if options.From == "" {
		notes = append(notes, doc.otherReadings(p, got)...)
	}
	return Input{got.cases, notes, got.output}, nil
}

// Forget drops what the document has parsed. The cases that [Document.Read]
// returned are then the caller's alone, to change or let go.
func (doc *Document) Forget() { clear(doc.readings) }

// isClean reports whether the file is an input of p that needs no tidying and no
// note about it.
func (doc *Document) isClean(p puzzle.Problem) bool {
	if !bytes.HasSuffix(doc.data, []byte("\n")) || bytes.HasSuffix(doc.data, []byte("\r\n")) {
		return false
	}
	got := doc.rawReading(p)
	return got.err == nil && got.layout == puzzle.Layout{}
}

// prepare makes the text ready for the parsers, or says why there is none.
func (doc *Document) prepare() (err error) {
	if doc.source, err = doc.decoded(); err != nil {
		return err
	}
	if doc.tidy.text == nil {
		doc.tidy = tidy(doc.source.text, false)
	}
	switch {
	case len(doc.data) == 0:
		return malformed("the file is empty")
	case len(doc.source.text) == 0 && doc.source.encoding != "":
		return malformed("the file is empty: it holds only a byte order mark")
	case len(bytes.TrimSpace(doc.tidy.text)) == 0:
		return malformed("the file is empty, apart from spacing")
	}
	return nil
}

// malformed returns an error about a whole file.
func malformed(format string, args ...any) *puzzle.InputError {
	return &puzzle.InputError{Expected: "a puzzle's input", Message: fmt.Sprintf(format, args...)}
}
