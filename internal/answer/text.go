package answer

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Text words a report for a terminal, with the first wrong case as an input of
// its own.
func (r Report) Text() string {
	text := r.Headline()
	if r.Accepted {
		return text
	}
	text += r.SideBySide(false)
	if r.Total > 1 && r.Isolated != nil {
		text += "\n" + r.Isolated.Title() + ":\n" + r.Isolated.Input
		if meaning := r.Isolated.Meaning(); meaning != "" {
			text += meaning + "\n"
		}
	}
	if r.Diagnosis != nil {
		text += r.Diagnosis.Text()
	}
	return text
}

// Headline is the summary and the troubles, a line each.
func (r Report) Headline() string {
	lines := []string{r.Summary}
	for _, trouble := range r.Troubles {
		lines = append(lines, trouble.Message)
	}
	return strings.Join(lines, "\n") + "\n"
}

// SideBySide is a table of the first wrong cases, or of all cases, with the
// first difference of each in brackets.
func (r Report) SideBySide(withRight bool) string {
	const mostWrong = 10
	rows, wrong := [][3]string{{"case", "expected", "given"}}, 0
	for _, c := range r.Cases {
		if wrong == mostWrong || c.Right && !withRight {
			continue
		}
		if !c.Right {
			wrong++
		}
		left, right := bracketed(c.Expected, c.Right), bracketed(c.Given, c.Right)
		block := make([][3]string, max(len(left), len(right)))
		block[0][0] = strconv.Itoa(c.Case)
		for i, line := range left {
			block[i][1] = line
		}
		for i, line := range right {
			block[i][2] = line
		}
		rows = append(rows, block...)
	}

	var widths [2]int
	for _, row := range rows {
		widths = [2]int{max(widths[0], len(row[0])), max(widths[1], utf8.RuneCountInString(row[1]))}
	}
	var table strings.Builder
	for _, row := range rows {
		line := fmt.Sprintf("\n%-*s   %-*s   %s", widths[0], row[0], widths[1], row[1], row[2])
		table.WriteString(strings.TrimRight(line, " "))
	}
	if r.Wrong > wrong {
		fmt.Fprintf(&table, "\nand %s", puzzle.Count(r.Wrong-wrong, "more wrong case"))
	}
	return table.String() + "\n"
}

func bracketed(e Excerpt, right bool) []string {
	switch {
	case right:
	case e.Marked == "":
		e.Before = strings.TrimSpace(e.Before + " []")
	default:
		e.Marked = "[" + e.Marked + "]"
	}
	return strings.Split(e.String(), "\n")
}

// Text words a diagnosis for a terminal.
func (d Diagnosis) Text() string {
	var text strings.Builder
	text.WriteString("\nThe likely mistake:\n")
	for i, s := range d.Suspects {
		if i > 0 {
			text.WriteString("Or:\n")
		}
		fmt.Fprintf(&text, "  %s\n  %s\n", s.Evidence, s.Advice)
	}
	if d.Caveat != "" {
		fmt.Fprintf(&text, "  %s\n", d.Caveat)
	}
	if d.TellApart != "" {
		fmt.Fprintf(&text, "\nTo tell them apart, run the program on this input:\n%s", d.TellApart)
		for _, s := range d.Suspects {
			prints := strings.ReplaceAll(strings.TrimSpace(s.Prints), "\n", " / ")
			fmt.Fprintf(&text, "If it %s, it prints: %s\n", s.Habit, cmp.Or(prints, "nothing"))
		}
	}
	return text.String()
}
