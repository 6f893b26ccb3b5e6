// Package assignmentview draws assignments, their standings, their forms and the gradebook.
package assignmentview

import (
	"fmt"
	"math"
	"strconv"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/assignment/grade"
	"github.com/contestarchive/contest-archive/templates/ui"
)

func points(n float64) string { return strconv.FormatFloat(math.Round(n*100)/100, 'f', -1, 64) }

// score writes what a scoring problem gave a cell's best attempt.
func score(c grade.Cell) string {
	if c.MaxScore > 0 {
		return points(c.Score) + " of " + points(c.MaxScore)
	}
	if c.Score == 1 {
		return "1 point"
	}
	return points(c.Score) + " points"
}

// doubtMark flags a grade that may change. [doubtNotices] explains the marks.
func doubtMark(d grade.Doubts) string {
	switch {
	case d.Failed:
		return ` <abbr class="doubt" title="An attempt waits to be judged again">!</abbr>`
	case d.Outdated:
		return ` <abbr class="doubt" title="Judged by an older version of the problem">†</abbr>`
	case d.Pending:
		return ` <abbr class="doubt" title="An attempt is being judged">…</abbr>`
	}
	return ""
}

// cellsHTML draws a row's cells. A large class has thousands, and a component for
// each would be most of the page's time. They hold no text of a user's.
func cellsHTML(cells []grade.Cell) string {
	var html []byte
	for _, c := range cells {
		var tone, text string
		switch c.Status {
		case grade.Untried:
			html = append(html, "<td></td>"...)
			continue
		case grade.Judging:
			text, c.Pending = "Judging", false
		case grade.Waiting:
			tone, text = "warn", "Waiting"
		case grade.Solved:
			tone, text = "good", "✓ Solved"
		case grade.Late:
			tone, text = "warn", "✓ Late"
		case grade.Partial:
			tone, text = "warn", "◐"
		case grade.Tried:
			tone, text = "bad", "✗ "+english.Plural(c.Attempts, "attempt", "")
		}
		if c.Scored && c.Score != 0 {
			text += " " + score(c)
		}
		if c.AttemptID != 0 {
			text = fmt.Sprintf(`<a href="%s">%s</a>`, ui.AttemptURL(c.AttemptID), text)
		}
		html = fmt.Appendf(html, `<td class="%s">%s%s</td>`, tone, text, doubtMark(c.Doubts))
	}
	return string(html)
}

// gradesHTML is cellsHTML for a line of the gradebook.
func gradesHTML(grades []*grade.Grade) string {
	var html []byte
	for _, g := range grades {
		if g == nil {
			html = append(html, "<td></td>"...)
		} else {
			html = append(html, `<td class="number">`+points(g.Points)+doubtMark(g.Doubts)+"</td>"...)
		}
	}
	return string(html)
}
