package intake

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A reading is the outcome of parsing a document in one way.
type reading struct {
	format *puzzle.Format // nil for the contest's
	start  int            // the offset in the tidy text, after any title
	cases  []puzzle.Case
	notes  []string
	layout puzzle.Layout
	err    *puzzle.InputError

	late         bool   // it was tried only because the contest's format and the exact ones failed
	keptDecimals bool   // ".0" was read as it stands
	output       []byte // a sample's output that followed the input
}

// fits reports whether the text can be read. An error with no line says that it
// can be read in several ways.
func (r reading) fits() bool { return r.err == nil || r.err.Line == 0 }

// rawReading parses the bytes themselves in the contest's format.
func (doc *Document) rawReading(p puzzle.Problem) reading {
	key := readingKey{slug: p.Describe().Slug, raw: true}
	if _, ok := doc.readings[key]; !ok {
		doc.readings[key] = parse(p, nil, doc.data, 0, Options{})
	}
	return doc.readings[key]
}

// read parses the document as an input of p. The fallback formats, and a sample
// with parts of its statement, are tried only if nothing else fits.
func (doc *Document) read(p puzzle.Problem, options Options) reading {
	key := readingKey{slug: p.Describe().Slug, options: options}
	if got, ok := doc.readings[key]; ok {
		return got
	}
	best := readBelowTitles(p, doc.tidy.text, options, false)
	if !best.fits() {
		if next := doc.readFallback(p, options); next.fits() {
			best = next
		} else if sample, ok := doc.readSample(p, options); ok {
			best = sample
		} else if next.format != nil && (next.err.Line >= best.err.Line || best.err.Line <= 2) {
			best = next // it read further, or the others did not get past a header
		}
	}
	if !best.fits() {
		best.err.Column = sourceColumn(lineAt(doc.source.text, best.err.Line), best.err.Column)
	}
	doc.readings[key] = doc.checkAmbiguity(p, best, options)
	return doc.readings[key]
}

// readFallback parses the document in p's fallback formats. In a grid of clues 2.0
// is three cells, so it tries the text with its decimals first.
func (doc *Document) readFallback(p puzzle.Problem, options Options) reading {
	got := readBelowTitles(p, doc.tidy.text, options, true)
	if doc.tidy.lastLine[decimals] > 0 {
		kept := readBelowTitles(p, tidy(doc.source.text, true).text, options, true)
		if kept.keptDecimals = true; kept.fits() || !got.fits() && kept.format != nil {
			got = kept
		}
	}
	got.late = true
	return got
}

// readBelowTitles leaves out a title only when the text cannot be read with it,
// because letters can be data too.
func readBelowTitles(p puzzle.Problem, text []byte, options Options, fallback bool) reading {
	start, doubtful := 0, false
	best := readText(p, text, start, options, fallback)
	for n := 0; n < maxTitleLines && !best.fits(); n++ {
		title, ok := titleAt(p, text, start)
		if !ok {
			break
		}
		start, doubtful = title.end, doubtful || title.doubtful
		if next := readText(p, text, start, options, fallback); next.fits() || !doubtful && before(best.err, next.err) {
			best = next
		}
	}
	return best
}

// readText parses text in every format that it might have, among the fallback
// formats or among the rest. If none fits, it returns the error of the format that
// read furthest. In a tie, a detected format wins over the contest's.
func readText(p puzzle.Problem, text []byte, start int, options Options, fallback bool) reading {
	var readings []reading
	if !fallback && (options.From == "" || options.From == Contest) {
		contest := parse(p, nil, text, start, options)
		if contest.err == nil && !contest.layout.Inline {
			return contest // the counts match the lines, so no other format is meant
		}
		readings = append(readings, contest)
	}
	for _, f := range puzzle.Formats(p) {
		if f.Fallback == fallback && (f.Name == options.From || options.From == "" && f.Detect(puzzle.NewReaderAt(text, start))) {
			readings = append(readings, parse(p, &f, text, start, options))
		}
	}
	if readings == nil {
		return reading{err: &puzzle.InputError{Line: 1}} // stands before any real error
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

// ambiguous returns the error for a text that two formats can read.
func ambiguous(a, b reading) *puzzle.InputError {
	return malformed("this has two readings, so pick one: %s, or %s", a.asChoice(), b.asChoice())
}

// asChoice says what a reading gives, and how to ask for it.
func (r reading) asChoice() string {
	f := cmp.Or(r.format, &puzzle.Format{Name: Contest, Title: contestTitle})
	return fmt.Sprintf("%s (%s) with --from %s", puzzle.Count(len(r.cases), "case"), f.Title, f.Name)
}
