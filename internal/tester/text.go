package tester

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/tester/rules"
	"github.com/contestarchive/contest-archive/internal/text/wording"
)

// Text words a report for a terminal: a line a test, the verdict, and the explanation.
// The notes are left to the caller, because they belong on standard error.
func (r Report) Text() string {
	width := 0
	for _, result := range r.Tests {
		width = max(width, len(result.Name))
	}
	var text strings.Builder
	for _, result := range r.Tests {
		text.WriteString(result.Line(width))
	}
	text.WriteString(r.Summary())
	if explanation := r.Explanation(); explanation != "" {
		text.WriteString("\n" + explanation)
	}
	return text.String() + r.Suggestion.Text()
}

// Line is a test's line of the table, with its name in a column of some width.
func (r Result) Line(width int) string {
	if r.Withheld {
		return fmt.Sprintf("%-*s  %s\n", width, r.Name, r.Verdict.Words())
	}
	memory := "?"
	if r.MemoryKB > 0 {
		memory = wording.Size(r.MemoryKB << 10)
	}
	return wording.Printable(fmt.Sprintf("%-*s  %-14s %5d ms  %8s\n", width, r.Name, r.Verdict.Words(), r.CPUMS, memory))
}

// Summary is the verdict of each group, if there are several, and of the program.
func (r Report) Summary() string {
	if r.Verdict == CompileError {
		return wording.Printable("Compile error.\n\n" + strings.TrimRight(r.Message, "\n") + "\n")
	}
	var text strings.Builder
	if len(r.Groups) > 1 {
		text.WriteString("\n")
		for _, group := range r.Groups {
			fmt.Fprintf(&text, "Group %s: %s\n", group.Name, group.withPoints(group.Verdict.Words()))
		}
	}
	passed, broken := 0, ""
	if r.JudgeMessage != "" {
		broken = "The problem could not give a verdict, which is no fault of the program. " + r.JudgeMessage + "\n"
	}
	for _, result := range r.Tests {
		if result.Verdict == Accepted {
			passed++
		} else if result.Verdict == JudgeError && broken == "" {
			broken = fmt.Sprintf("The problem could not judge %s, which is no fault of the program. %s\n", result.Name, result.FullMessage())
		}
	}
	fmt.Fprintf(&text, "\n%s: %d of %s passed", r.withPoints(r.Verdict.Title()), passed, english.Plural(len(r.Tests)+r.Skipped, "test", ""))
	if r.Skipped > 0 {
		fmt.Fprintf(&text, ", and %d %s not run", r.Skipped, english.PluralWord(r.Skipped, "was", "were"))
	}
	text.WriteString(".\n")
	if r.Interpreter != "" {
		fmt.Fprintf(&text, "Judged with %s.\n", r.Interpreter)
	}
	if r.TimeLimitOrigin != "" {
		fmt.Fprintf(&text, "Time limit: %g s (%s).\n", float64(r.TimeLimitMS)/1000, r.TimeLimitOrigin)
	}
	return wording.Printable(text.String() + broken)
}

func (s Score) withPoints(verdict string) string {
	if s.Points == nil {
		return verdict
	}
	return verdict + ", " + s.PointsText()
}

// FullMessage is the message with the one for admins, if the result still has that.
func (r Result) FullMessage() string { return withJudgeMessage(r.Message, " ", r.JudgeMessage) }

func withJudgeMessage(message, separator, judgeMessage string) string {
	if judgeMessage == "" {
		return message
	}
	return message + separator + "To the judges, the validator says: " + judgeMessage
}

// Explanation is what is known of the cause, and then the smallest failing input with both
// answers. It is empty for a report that has none.
func (r Report) Explanation() string {
	if r.Smallest == nil {
		return ""
	}
	var text strings.Builder
	if len(r.Mistakes) > 0 {
		text.WriteString(strings.TrimPrefix(answer.Diagnosis{Suspects: r.Mistakes}.Text(), "\n") + "\n")
	}
	for _, c := range r.Causes {
		text.WriteString(c.Message + "\n")
		for line := range strings.Lines(strings.TrimSpace(c.Detail + "\n" + c.Evidence)) {
			text.WriteString("  " + strings.TrimSuffix(line, "\n") + "\n")
		}
		text.WriteString("\n")
	}
	return wording.Printable(text.String() + r.Smallest.text())
}

func (f Failure) text() string {
	text := withJudgeMessage(strings.TrimSpace(f.Message), "\n", f.JudgeMessage) + "\n"
	if f.Comparison != nil && f.Verdict == WrongAnswer {
		text = f.Comparison.Headline()
	}
	text += f.Source() + "\n"
	if f.Unchecked {
		text += "Legality was not checked: this input may break the problem's rules.\n"
	}
	for _, stretch := range f.Stretches {
		text += stretch.String() + "\n"
	}
	if f.Summary != "" {
		text += strings.TrimSpace("In short: "+f.Summary+".\n"+f.LeastSize) + "\n"
	}
	switch {
	case f.Exchange != nil && f.Input == "":
		text += f.Exchange.text()
	case f.Exchange != nil:
		text += block("The validator's input", f.Input) + f.Exchange.text()
	case f.Comparison != nil:
		text += block("The input", f.Input) + f.Comparison.SideBySide(true)
	default:
		text += f.inputBlock() + block("The expected output", f.Expected) + block("The program's output", f.Given)
	}
	if tree := f.Shape; tree != nil && tree.Tree {
		text += "\nThe input's tree:\n" + tree.Vertices[tree.Root] + "\n" + outline(tree, tree.Root, rules.None, "")
	}
	if f.Passing != nil {
		text += f.contrastText()
	}
	if strings.TrimSpace(f.Stderr) != "" {
		text += "\nIts standard error:\n" + strings.TrimRight(f.Stderr, "\n") + "\n"
	}
	return text
}

// inputBlock shows only the start of an input that is summed up.
func (f Failure) inputBlock() string {
	const mostLines, mostBytes = 12, 400
	if f.Summary == "" {
		return block("The input", f.Input)
	}
	return blockOf("The input", f.Input, mostLines, mostBytes)
}

// Source is a sentence that says where the input came from.
func (f Failure) Source() string {
	switch {
	case f.Origin == FromGenerator:
		return "This input was generated. It is none of the secret tests."
	case f.Origin == Redrawn:
		return "This input has only the size of a small part of a secret test. All its values are new."
	case f.ShrunkFromBytes > 0:
		return fmt.Sprintf("This input was shrunk from %s (%s).", f.Test, wording.Size(int64(f.ShrunkFromBytes)))
	}
	return fmt.Sprintf("This input comes from %s.", f.Test)
}

// block shows a text under a title, as much of it as a person would read in a terminal.
func block(title, text string) string { return blockOf(title, text, 100, 8<<10) }

func blockOf(title, text string, mostLines, mostBytes int) string {
	if text == "" {
		return "\n" + title + " is empty.\n"
	}
	end, lines := 0, 0
	for line := range strings.Lines(text) {
		if lines++; lines <= mostLines {
			end = min(end+len(line), mostBytes)
		}
	}
	if end < len(text) {
		return "\n" + title + " starts:\n" + strings.TrimSuffix(strings.ToValidUTF8(text[:end], ""), "\n") + "\n[cut here]\n"
	}
	return "\n" + title + ":\n" + strings.TrimSuffix(text, "\n") + "\n"
}

// outline draws a tree below a vertex, with a line for each of the others.
func outline(tree *rules.Shape, vertex, parent int, indent string) (text string) {
	children := tree.Children(vertex, parent)
	for i, child := range children {
		branch, below := "├─ ", "│  "
		if i == len(children)-1 {
			branch, below = "└─ ", "   "
		}
		if text += indent + branch + tree.Vertices[child.To]; child.Label != "" {
			text += " (" + child.Label + ")"
		}
		text += "\n" + outline(tree, child.To, vertex, indent+below)
	}
	return text
}
