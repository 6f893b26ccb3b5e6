package intake

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// diagnose looks for a cause behind a parser's error: when the whole file is
// the wrong one, the first character that does not fit tells a person nothing.
func (doc *Document) diagnose(p puzzle.Problem, err puzzle.InputError) error {
	if err.Line == 0 {
		return &err
	}
	cause := doc.wrongFile(p)
	if cause == "" {
		if isRounded(head(lineAt(doc.tidy.text, err.Line))) {
			err.Message = "a spreadsheet has rewritten this with an exponent, which loses digits: format the cells as text"
		}
		return &err
	}
	line := lineNumber(doc.tidy.text, skipSpacing(doc.tidy.text, 0))
	return &puzzle.InputError{Line: line, Column: 1, Expected: "a " + p.Describe().Title + " input", Message: cause}
}

func (doc *Document) wrongFile(p puzzle.Problem) string {
	start := bytes.TrimSpace(head(doc.source.text))
	switch kind := mimetype.Detect(start); {
	case kind.Is("image/svg+xml"):
		return "this is a picture, not an input: type or paste the board as text"
	case kind.Is("text/html"), kind.Is("application/xhtml+xml"), kind.Is("text/xml"):
		return "this looks like a web page, not an input: copy the boards out of it as text"
	case isSource(bytes.ToLower(start)):
		return "this looks like source code: the archive takes inputs, and `archive stress` tests programs"
	}
	for _, other := range slices.Concat(puzzle.Problems{p}, doc.known) {
		if d := other.Describe(); doc.isOutput(d) {
			return fmt.Sprintf("this looks like an output of %s, not an input", d.Title)
		}
	}
	for _, other := range doc.known {
		if this, d := p.Describe(), other.Describe(); d.Slug != this.Slug && doc.isRatherFor(other, p) {
			return fmt.Sprintf("this looks like a %s input, not a %s one", d.Title, this.Title)
		}
	}
	return ""
}

// isRatherFor reports whether a document that p cannot read is meant for other.
func (doc *Document) isRatherFor(other, p puzzle.Problem) bool {
	// A URL or an ID shows whose it is, and is not like any sample.
	first, _ := puzzle.NewReader(doc.tidy.text).Token("")
	claimed := len(bytes.Trim(first.Text, "0123456789")) > 0 && detects(p, doc.tidy.text, 0)
	if got := doc.read(other, Options{}); got.fits() {
		return !claimed || got.start == 0
	}
	return !claimed && doc.resembles(other.Describe(), 24) && !doc.resembles(p.Describe(), 0)
}

// isSource reports whether lower-case text has a line that programs have.
func isSource(text []byte) bool {
	for line := range bytes.Lines(text) {
		if hasPrefix(bytes.TrimSpace(line), "#include", "#define", "#!/", "<?php", "using namespace", "using system",
			"import ", "package ", "def ", "fn ", "func ", "fun ", "function ", "use std", "int main", "public class", "public static") {
			return true
		}
	}
	calls := []string{"input()", "print(", "println", "printf(", "scanf(", "readline", "console.log", "stdin."}
	return slices.ContainsFunc(calls, func(call string) bool { return bytes.Contains(text, []byte(call)) })
}

// isRounded reports whether a line holds a number such as 1.23457E+19.
func isRounded(line []byte) bool {
	i := max(bytes.Index(line, []byte("E+")), bytes.Index(line, []byte("e+")))
	return i > 0 && isDigit(line[i-1])
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isOutput reports whether the lines have the shapes of the sample output's,
// and follow one another as those do.
func (doc *Document) isOutput(d puzzle.Description) bool {
	words := strings.Fields(strings.ToLower(d.SampleOutput))
	start := head(doc.tidy.text)
	if len(start) < len(doc.tidy.text) {
		start = start[:bytes.LastIndexByte(start, '\n')+1]
	}
	shapes, steps := lineShapes(string(start), words)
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
