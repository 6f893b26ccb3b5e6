package intake

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// notes says what was done to the document to get a reading.
func (doc *Document) notes(got reading) []string {
	var notes []string
	if doc.source.sheet != "" {
		notes = append(notes, doc.source.sheet)
	}
	if got.start > 0 {
		notes = append(notes, doc.titleNote(got))
	}

	fixes := []string{doc.source.encoding, doc.source.lineEnds}
	titleLines := bytes.Count(doc.tidy.text[:got.start], []byte("\n"))
	for found, line := range doc.tidy.lastLine {
		if line > titleLines && (doc.source.sheet == "" || fix(found) != separators) && !got.expects(fix(found)) {
			fixes = append(fixes, fixNames[found])
		}
	}
	if got.layout.Spaced && doc.tidy.lastLine[separators] <= titleLines {
		fixes = append(fixes, "spaces between cells")
	}
	if got.layout.Inline {
		fixes = append(fixes, "rows run together on one line")
	}
	if fixes = slices.DeleteFunc(fixes, func(s string) bool { return s == "" }); len(fixes) > 0 {
		notes = append(notes, "Tidied: "+strings.Join(fixes, ", ")+".")
	}

	switch f := got.format; {
	case f != nil && f.Fallback:
		notes = append(notes, fmt.Sprintf("Read as the format %s (%s): %s.", f.Name, f.Title, describe(got.cases)))
	case f != nil:
		notes = append(notes, fmt.Sprintf("Read as the format %s (%s).", f.Name, f.Title))
	}
	return notes
}

// expects reports whether what tidying would fix is part of the reading's format.
func (r reading) expects(f fix) bool {
	return f == decimals && r.keptDecimals || f == blankLines && r.format != nil && r.format.Fallback
}

// titleNote quotes what a reading left out.
func (doc *Document) titleNote(got reading) string {
	skipped := bytes.TrimSuffix(doc.tidy.text[:got.start], []byte("\n"))
	first, last := lineNumber(skipped, skipSpacing(skipped, 0)), lineNumber(skipped, len(skipped))
	title := lineAt(doc.source.text, first)
	if first == last && len(skipped) == got.start { // the data follows on the same line
		title = skipped
	}
	quoted := Spell(fmt.Sprintf("%.60s", bytes.TrimSpace(title)))
	if first == last {
		return fmt.Sprintf("Left out the title on line %d, “%s”.", first, quoted)
	}
	return fmt.Sprintf("Left out the title on lines %d to %d, which starts “%s”.", first, last, quoted)
}
