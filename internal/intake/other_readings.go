package intake

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// otherReadings returns a note for each other way to read a document that was read
// without being told how. Only small files are typed or pasted, and so ambiguous.
func (doc *Document) otherReadings(p puzzle.Problem, got reading) []string {
	if got.late || got.format == nil && !got.layout.Inline || len(doc.tidy.text) > smallFile {
		return nil
	}
	var notes []string
	for _, f := range puzzle.Formats(p) {
		if !f.Fallback {
			continue
		}
		other := parse(p, &f, doc.tidy.text, got.start, Options{})
		if other.err == nil && !bytes.Equal(puzzle.Input(other.cases...), puzzle.Input(got.cases...)) {
			notes = append(notes, fmt.Sprintf("This was read as %s. It could also be %s: for that, use --from %s.", describe(got.cases), describe(other.cases), f.Name))
		}
	}
	for _, q := range doc.known {
		if d := q.Describe(); d.Slug != p.Describe().Slug && !doc.isAllDigits() {
			if other := doc.read(q, Options{}); other.err == nil && other.late {
				notes = append(notes, fmt.Sprintf("This was read as %s. It could also be %s of %s: for that, choose the problem %s.",
					describe(got.cases), describe(other.cases), d.Title, d.Slug))
			}
		}
	}
	return notes
}

// describe says how many boards there are and, if all are alike, their size.
func describe(cases []puzzle.Case) string {
	const most = 200 // to measure
	count := puzzle.Count(len(cases), "board")
	var sizes [][2]int
	for _, c := range cases[:min(len(cases), most)] {
		if drawer, ok := c.(puzzle.Drawer); ok {
			picture := drawer.Draw()
			sizes = append(sizes, [2]int{picture.Height, picture.Width})
		}
	}
	switch {
	case len(sizes) != len(cases), len(slices.Compact(sizes)) != 1:
		return count
	case sizes[0][0] == sizes[0][1]:
		return fmt.Sprintf("%s of %d × %[2]d", count, sizes[0][0])
	}
	return fmt.Sprintf("%s with %s of %d", count, puzzle.Count(sizes[0][0], "row"), sizes[0][1])
}

// undetected returns a reading of a small document as rows of a board, in a format
// of p that was not detected.
func (doc *Document) undetected(p puzzle.Problem) (reading, bool) {
	text := doc.tidy.text
	if len(text) > smallFile || !bytes.Contains(bytes.TrimSpace(text), []byte("\n")) {
		return reading{}, false
	}
	for _, f := range puzzle.Formats(p) {
		// Letters are colours, so without digits it takes a square of them to be more than words.
		if !f.Single && (!f.Fallback || !doc.hasDigits()) {
			continue
		}
		if got := parse(p, &f, text, 0, Options{}); got.err == nil {
			return got, true
		}
	}
	return reading{}, false
}

// isLetterBoard reports whether the document is a board of p with letters for all
// its colours.
func (doc *Document) isLetterBoard(p puzzle.Problem) bool {
	if doc.hasDigits() {
		return false
	}
	_, ok := doc.undetected(p)
	return ok
}

func (doc *Document) hasDigits() bool { return bytes.ContainsAny(doc.tidy.text, "0123456789") }

// isAllDigits reports whether the document has only digits below its titles. Such
// a text may fit a loose format of any problem.
func (doc *Document) isAllDigits() bool {
	for line := range bytes.Lines(head(doc.tidy.text)) {
		if len(bytes.Trim(line, "0123456789 \n")) > 0 && (len(bytes.Fields(line)) == 1 && isDigit(line[0]) || !isTitle(string(line))) {
			return false
		}
	}
	return doc.hasDigits()
}
