package assignmentview

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/assignment/grade"
	"github.com/contestarchive/contest-archive/templates/ui"
)

// cellsHTML draws a row's cells. A large class has thousands, and a component for
// each would be most of the page's time. They hold no text of a user's.
func cellsHTML(cells []grade.Cell) string {
	var html []byte
	for _, c := range cells {
		tone, text := "", "Judging"
		switch c.Status {
		case grade.Untried:
			html = append(html, "<td></td>"...)
			continue
		case grade.Solved:
			tone, text = "good", "✓ Solved"
		case grade.Late:
			tone, text = "warn", "✓ Late"
		case grade.Tried:
			tone, text = "bad", "✗ "+english.Plural(c.Attempts, "attempt", "")
		}
		if c.AttemptID == 0 {
			html = fmt.Appendf(html, `<td class="%s">%s</td>`, tone, text)
		} else {
			html = fmt.Appendf(html, `<td class="%s"><a href="%s">%s</a></td>`, tone, ui.AttemptURL(c.AttemptID), text)
		}
	}
	return string(html)
}
