package intake

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// notes says what was done to the document to get a reading.
func (doc *document) notes(got reading) []string {
	var notes []string
	if doc.seen.sheet != "" {
		notes = append(notes, doc.seen.sheet)
	}
	if got.start > 0 {
		notes = append(notes, doc.titleNote(got))
	}

	tidied := []string{doc.seen.encoding, doc.seen.lineEnds}
	titleLines := bytes.Count(doc.tidy.text[:got.start], []byte("\n"))
	for found, line := range doc.tidy.lastLine {
		if line > titleLines && (doc.seen.sheet == "" || blemish(found) != separators) {
			tidied = append(tidied, blemishNames[found])
		}
	}
	if got.layout.Spaced && doc.tidy.lastLine[separators] <= titleLines {
		tidied = append(tidied, "spaces between cells")
	}
	if got.layout.Inline {
		tidied = append(tidied, "rows run together on one line")
	}
	if tidied = slices.DeleteFunc(tidied, func(s string) bool { return s == "" }); len(tidied) > 0 {
		notes = append(notes, "Tidied: "+strings.Join(tidied, ", ")+".")
	}

	if got.format != nil {
		notes = append(notes, fmt.Sprintf("Read as the format %s (%s).", got.format.Name, got.format.Title))
	}
	return notes
}

// titleNote quotes what a reading left out.
func (doc *document) titleNote(got reading) string {
	skipped := doc.tidy.text[:got.start]
	lines := bytes.Count(skipped, []byte("\n"))
	first := lines - bytes.Count(bytes.TrimLeft(skipped, " \n"), []byte("\n")) + 1
	title := fmt.Sprintf("%.60s", bytes.TrimSpace(lineAt(doc.seen.text, first)))
	if !bytes.HasSuffix(skipped, []byte("\n")) { // it ends on the line of the data
		lines++
		if first == lines {
			title = fmt.Sprintf("%.60s", bytes.TrimSpace(skipped))
		}
	}
	if first == lines {
		return fmt.Sprintf("Left out the title on line %d, “%s”.", first, Spell(title))
	}
	return fmt.Sprintf("Left out the title on lines %d to %d, which starts “%s”.", first, lines, Spell(title))
}
