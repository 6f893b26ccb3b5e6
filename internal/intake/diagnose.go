package intake

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/contestarchive/contest-archive/internal/text/charset"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// diagnose looks for a cause behind a parser's error: when the whole file is
// the wrong one, the first character that does not fit tells a person nothing.
func (doc *Document) diagnose(p puzzle.Problem, got reading) error {
	err := *got.err
	if err.Line == 0 {
		return &err
	}
	if cause := doc.wrongFile(p, got); cause != "" {
		line := lineNumber(doc.tidy.text, skipSpacing(doc.tidy.text, 0))
		return &puzzle.InputError{Line: line, Column: 1, Expected: "a " + p.Describe().Title + " input", Message: cause}
	}
	if !utf8.Valid(lineAt(doc.source.text, err.Line)) {
		err.Message += "; the file is in another encoding, so " + charset.Advice
	} else if isRounded(head(lineAt(doc.tidy.text, err.Line))) {
		err.Message = "a spreadsheet has rewritten this with an exponent, which loses digits: format the cells as text"
	} else if other, ok := doc.undetected(p); ok {
		err.Message += fmt.Sprintf("; if this is %s, use --from %s", describe(other.cases), other.format.Name)
	}
	return &err
}

func (doc *Document) wrongFile(p puzzle.Problem, got reading) string {
	if kind := doc.otherKind(slices.Concat(puzzle.Problems{p}, doc.known)); kind != "" {
		return kind
	}
	if doc.isLetterBoard(p) {
		letters, _ := doc.undetected(p)
		return "this looks like a board of letters: to take each letter for a colour, use --from " + letters.format.Name
	}
	if doc.isProse() && utf8.Valid(doc.source.text) {
		return "this is text with no board in it: paste the boards alone, as in the problem's sample"
	}
	if got.err.Case > p.Describe().MaxCases {
		return "" // so many good cases show whose file it is
	}
	for _, other := range doc.known {
		if this, d := p.Describe(), other.Describe(); d.Slug != this.Slug && doc.isRatherFor(other, p, got) {
			return fmt.Sprintf("this looks like a %s input, not a %s one", d.Title, this.Title)
		}
	}
	return ""
}

// isRatherFor reports whether a document that p failed to read is meant for other.
func (doc *Document) isRatherFor(other, p puzzle.Problem, failed reading) bool {
	// A URL or an ID shows whose it is, and is not like any sample.
	first, _ := puzzle.NewReader(doc.tidy.text).Token("")
	claimed := len(bytes.Trim(first.Text, "0123456789")) > 0 && detects(p, doc.tidy.text, 0)
	got := doc.read(other, Options{})
	switch {
	case got.fits() && got.late && doc.isAllDigits():
		// Rows of digits with a slip in them fit a loose format of any problem.
		return failed.format == nil && !doc.resembles(p.Describe(), 0)
	case got.fits():
		return !claimed || got.start == 0
	}
	return !claimed && !failed.late && got.err.Line > 2 && doc.resembles(other.Describe(), 24) && !doc.resembles(p.Describe(), 0)
}

// isProse reports whether the document has words, and none of the characters of a board.
func (doc *Document) isProse() bool {
	words := bytes.Fields(head(doc.tidy.text))
	return len(words) >= 3 && len(head(doc.tidy.text)) > 3*len(words) && !bytes.ContainsAny(doc.tidy.text, "0123456789#|")
}

// isRounded reports whether a line holds a number such as 1.23457E+19.
func isRounded(line []byte) bool {
	i := max(bytes.Index(line, []byte("E+")), bytes.Index(line, []byte("e+")))
	return i > 0 && isDigit(line[i-1])
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isOutput reports whether the document starts as an output of a problem does.
func (doc *Document) isOutput(d puzzle.Description) bool {
	start := head(doc.tidy.text)
	if len(start) < len(doc.tidy.text) {
		start = start[:bytes.LastIndexByte(start, '\n')+1]
	}
	return isOutputOf(d, string(start))
}

// isOutputOf reports whether the lines of text have the shapes of the sample
// output's, and follow one another as those do.
func isOutputOf(d puzzle.Description, text string) bool {
	words := strings.Fields(strings.ToLower(d.SampleOutput))
	shapes, steps := lineShapes(text, words)
	wantShapes, wantSteps := lineShapes(d.SampleOutput, words)
	for step := range steps {
		if !wantSteps[step] {
			return false
		}
	}
	// Lines of one number each could be anything.
	return maps.Equal(shapes, wantShapes) && (len(shapes) > 1 || !shapes["n"])
}

// lineShapes returns the shapes of a text's lines, and the pairs of shapes that
// are neighbours. A shape has a letter a token: n for a number, w for one of
// the words, and ? for anything else.
func lineShapes(text string, words []string) (shapes map[string]bool, steps map[[2]string]bool) {
	shapes, steps = map[string]bool{}, map[[2]string]bool{}
	last := ""
	for line := range strings.Lines(strings.ToLower(text)) {
		var shape []byte
		for token := range strings.FieldsSeq(line) {
			switch {
			case strings.Trim(token, "0123456789") == "":
				shape = append(shape, 'n')
			case slices.Contains(words, token):
				shape = append(shape, 'w')
			default:
				shape = append(shape, '?')
			}
		}
		if next := string(shape); next != "" {
			shapes[next], steps[[2]string{last, next}], last = true, true, next
		}
	}
	return shapes, steps
}
