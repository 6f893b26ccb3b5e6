package intake

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A document is a file that is ready for any problem's parsers.
type document struct {
	seen decoding
	tidy tidying
}

func open(data []byte) (*document, error) {
	seen, err := decode(data)
	if err != nil {
		return nil, err
	}
	doc := &document{seen, tidy(seen.text)}
	switch {
	case len(data) == 0:
		return nil, malformed("the file is empty")
	case len(seen.text) == 0 && seen.encoding != "":
		return nil, malformed("the file is empty: it holds only a byte order mark")
	case len(bytes.TrimSpace(doc.tidy.text)) == 0:
		return nil, malformed("the file is empty, apart from spacing")
	}
	return doc, nil
}

// A reading is the outcome of parsing a document in one way.
type reading struct {
	format *puzzle.Format // nil for the contest's
	start  int            // the offset in the tidy text, after any title
	cases  []puzzle.Case
	notes  []string
	layout puzzle.Layout
	err    *puzzle.InputError
}

// fits reports whether the text can be read, in one way or in several.
func (r reading) fits() bool { return r.err == nil || r.err.Line == 0 }

// read parses the document as an input of p. It leaves out a title only when
// the text cannot be read with it, because letters can be data too.
func (doc *document) read(p puzzle.Problem, options Options) reading {
	text, start, doubtful := doc.tidy.text, 0, false
	best := readText(p, text, start, options)
	for n := 0; n < maxTitleLines && !best.fits(); n++ {
		title, ok := titleAt(p, text, start)
		if !ok {
			break
		}
		start, doubtful = title.end, doubtful || title.doubtful
		if next := readText(p, text, start, options); next.fits() || !doubtful && before(best.err, next.err) {
			best = next
		}
	}
	if !best.fits() {
		best.err.Column = sourceColumn(lineAt(doc.seen.text, best.err.Line), best.err.Column)
	}
	return doc.doubt(p, best, options)
}

// readText parses text in every format that it might have. If none fits, the
// one that got furthest knows best what is wrong, and in a tie a detected format
// knows better than the contest's.
func readText(p puzzle.Problem, text []byte, start int, options Options) reading {
	var readings []reading
	if options.From == "" || options.From == Contest {
		contest := parse(p, nil, text, start, options)
		if contest.err == nil && !contest.layout.Inline {
			return contest // a row a line, as counted, is no accident
		}
		readings = append(readings, contest)
	}
	for _, f := range puzzle.Formats(p) {
		if f.Name == options.From || options.From == "" && f.Detect(puzzle.NewReaderAt(text, start)) {
			readings = append(readings, parse(p, &f, text, start, options))
		}
	}

	best := readings[0]
	for _, next := range readings[1:] {
		switch {
		case best.err == nil && next.err == nil:
			return reading{err: ambiguous(best, next)}
		case best.err == nil:
		case next.err == nil, !before(next.err, best.err):
			best = next
		case best.format == nil && best.err.Case == 0 && best.err.Line == next.err.Line:
			best = next // the contest's parser did not even find a count
		}
	}
	return best
}

func parse(p puzzle.Problem, f *puzzle.Format, text []byte, start int, options Options) reading {
	r := puzzle.NewReaderAt(text, start)
	r.Strict = options.Strict
	got := reading{format: f, start: start}
	var err error
	if f == nil {
		got.cases, err = puzzle.Parse(p, r)
	} else {
		got.cases, err = f.Parse(p, r)
	}
	if err != nil && !errors.As(err, &got.err) {
		got.err = &puzzle.InputError{Line: 1, Column: 1, Message: err.Error()}
	}
	got.notes, got.layout = r.Notes(), r.Layout()
	return got
}

// before reports whether a stands earlier in the text than b.
func before(a, b *puzzle.InputError) bool {
	return a.Line < b.Line || a.Line == b.Line && a.Column < b.Column
}

// ambiguous returns the only error of a reading that has no line.
func ambiguous(a, b reading) *puzzle.InputError {
	describe := func(r reading) string {
		name, title := Contest, contestTitle
		if r.format != nil {
			name, title = r.format.Name, r.format.Title
		}
		return fmt.Sprintf("%s (%s) with --from %s", puzzle.Count(len(r.cases), "case"), title, name)
	}
	return malformed("this has two readings, so pick one: %s, or %s", describe(a), describe(b))
}
