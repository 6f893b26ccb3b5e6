package packaged

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/text/wording"
)

// An AuditTable words an audit for a terminal. It has a row for each program and
// a character for each test, with a space between groups. Rows can be printed as
// they come.
type AuditTable struct {
	problem *Problem
	width   int // of the names
}

// marks are the characters that stand for verdicts.
var marks = map[tester.Verdict]string{
	tester.Accepted: ".", tester.WrongAnswer: "W", tester.TimeLimit: "T", tester.RunTimeError: "R",
	tester.MemoryLimit: "M", tester.OutputLimit: "O", tester.JudgeError: "!",
}

// AuditLegend explains the characters of an [AuditTable].
const AuditLegend = `. accepted  W wrong answer, or rejected by a validator  T time limit  R run-time error
M memory limit  O output limit  ! judge error  - not run
`

// AuditTable returns the table for this problem's audit.
func (p *Problem) AuditTable() AuditTable {
	t := AuditTable{problem: p}
	for _, l := range slices.Concat(p.inputValidators, programsOf(p.jury)) {
		t.width = max(t.width, len(l.name))
	}
	return t
}

// Head names the problem, its time limit unless another is given, and the groups of
// tests in the order of the columns.
func (t AuditTable) Head(timeLimit time.Duration) string {
	pkg := t.problem.pkg
	var groups []string
	for _, tests := range t.columns() {
		groups = append(groups, fmt.Sprintf("%s (%d)", groupOf(tests[0]), len(tests)))
	}
	limit := fmt.Sprintf("Time limit: %g s", cmp.Or(timeLimit, pkg.Limits.Time).Seconds())
	if origin := pkg.Limits.TimeOrigin(); origin != "" && timeLimit == 0 {
		limit += " (" + origin + ")"
	}
	var head strings.Builder
	for _, line := range []string{pkg.Slug + ": " + pkg.Title, limit, "Tests: " + strings.Join(groups, ", "), ""} {
		head.WriteString(wording.PrintableLine(line) + "\n")
	}
	return head.String()
}

// columns splits the tests wherever the group changes.
func (t AuditTable) columns() [][]tester.Test {
	var all [][]tester.Test
	for i, test := range t.problem.tests {
		if i == 0 || groupOf(test) != groupOf(t.problem.tests[i-1]) {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], test)
	}
	return all
}

func groupOf(test tester.Test) string { return cmp.Or(test.Groups...) }

// Row is a program's line: its verdicts, its longest run, and whether it disagrees.
func (t AuditTable) Row(row AuditRow) string {
	line := fmt.Sprintf("%-*s ", t.width, row.Name)
	if row.NotRun != "" {
		return wording.PrintableLine(line+" not run: "+row.NotRun) + "\n"
	}
	verdicts := map[string]tester.Verdict{}
	for _, result := range row.Tests {
		verdicts[result.Name] = result.Verdict
	}
	var cells strings.Builder
	for _, tests := range t.columns() {
		cells.WriteString(" ")
		for _, test := range tests {
			cells.WriteString(cmp.Or(marks[verdicts[test.Name]], "-"))
		}
	}
	line += cells.String()
	if longest := longestRun(row.Tests); longest > 0 {
		line += fmt.Sprintf(" %5d ms", longest)
	}
	for _, detail := range []string{row.PointsText(), row.Interpreter} {
		if detail != "" {
			line += "  " + detail
		}
	}
	if row.Disagreement != "" {
		line += "  disagrees"
	}
	return wording.PrintableLine(line) + "\n"
}

// Disagreements returns the rows that differ from what the package claims.
func (a Audit) Disagreements() []AuditRow {
	return slices.DeleteFunc(slices.Concat(a.Validators, a.Programs), func(row AuditRow) bool { return row.Disagreement == "" })
}

// Summary lists what disagrees, and says what could not be checked.
func (a Audit) Summary() string {
	var text strings.Builder
	for _, row := range a.Disagreements() {
		text.WriteString(wording.PrintableLine(row.Name+": "+row.Disagreement) + "\n")
	}
	ran := func(rows []AuditRow) int {
		return len(slices.DeleteFunc(slices.Clone(rows), func(row AuditRow) bool { return row.NotRun != "" }))
	}
	fmt.Fprintf(&text, "Ran %d of %s and %d of %s: ", ran(a.Validators), english.Plural(len(a.Validators), "input validator", ""),
		ran(a.Programs), english.Plural(len(a.Programs), "jury program", ""))
	if n := len(a.Disagreements()); n > 0 {
		return text.String() + english.Plural(n, "disagreement", "") + ".\n"
	}
	return text.String() + "no disagreement.\n"
}
