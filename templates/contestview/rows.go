package contestview

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/store/contestdb"
)

// noCell marks no cell of a scoreboard.
var noCell = rank.Step{Team: -1}

// rowsHTML draws a scoreboard's rows, and marks one cell and its row. A contest has
// thousands of cells, and a component for each would be most of the page's time.
func rowsHTML(s contestdb.Scoreboard, marked rank.Step) string {
	var html strings.Builder
	for _, row := range s.Rows {
		team, class := s.Teams[row.Team], ""
		if row.Team == s.Own || row.Team == marked.Team {
			class = ` id="marked" class="marked"`
		} else if team.Guest {
			class = ` class="guest"`
		}
		fmt.Fprintf(&html, `<tr%s><td>%d</td><th scope="row">%s`, class, row.Rank, templ.EscapeString(team.Name))
		if team.Guest {
			html.WriteString("<small>Sitting, unofficial</small>")
		} else if team.Organization != "" && team.Organization != team.Name {
			html.WriteString("<small>" + templ.EscapeString(team.Organization) + "</small>")
		}
		if s.Rules == rank.IOI {
			html.WriteString(`</th><td class="total"><b>` + points(row.Points) + "</b></td>")
		} else {
			fmt.Fprintf(&html, `</th><td class="total"><b>%d</b></td><td class="total">%d</td>`, row.Solved, row.Penalty)
		}
		for problem, cell := range row.Cells {
			class, text, tries := describe(cell, s.Rules)
			if marked == (rank.Step{Team: row.Team, Problem: problem}) {
				class += " marked"
			}
			if class == "" {
				html.WriteString("<td></td>")
			} else {
				html.WriteString(`<td class="` + class + `">` + text + "<small>" + tries + "</small></td>")
			}
		}
		html.WriteString("</tr>")
	}
	return html.String()
}

// describe returns a cell's class, its mark with its minute or points, and its count of
// attempts. The class is empty if there is nothing to show.
func describe(c rank.Cell, rules rank.Rules) (class, text, tries string) {
	count, value := c.Judged, ""
	if rules == rank.IOI {
		value = " " + points(c.Points)
	} else if count = c.Rejected; c.Solved {
		count, value = count+1, " "+strconv.Itoa(rank.Minute(c.Time))
	}
	switch {
	case c.Pending > 0 && count > 0:
		tries = fmt.Sprint(count, " + ", c.Pending, "?")
	case count+c.Pending == 1:
		tries = "1 try"
	default:
		tries = strconv.Itoa(count+c.Pending) + " tries"
	}
	switch {
	case c.First:
		return "first", "★" + value, tries
	case c.Solved:
		return "good", "✓" + value, tries
	case c.Pending > 0 && c.Points == 0:
		return "pending", "?", tries
	case c.Pending > 0:
		return "pending", "?" + value, tries
	case c.Points > 0:
		return "warn", "◐" + value, tries
	case count > 0:
		return "bad", "✗", tries
	}
	return "", "", ""
}
