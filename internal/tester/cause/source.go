// Package cause holds what can be known of a failure without running anything: how to read
// a traceback or a sanitizer's report, how a wrong answer relates to the right one, how
// fast some times grow, and which lines set failing runs apart.
//
// Package tester makes the runs. Every function here would rather say nothing than guess.
package cause

import (
	"regexp"
	"strings"

	"github.com/contestarchive/contest-archive/internal/program"
)

// A Source is the person's source file.
type Source struct {
	Name  string
	lines []string
}

var lineBreak = regexp.MustCompile(`\r\n|\r|\n`)

// NewSource splits a file into lines, as compilers do.
func NewSource(f program.File) Source {
	return Source{f.Name, lineBreak.Split(strings.ToValidUTF8(string(f.Data), "\uFFFD"), -1)}
}

// Line returns the text of a line without the space around it, or "" if there is no such line.
func (s Source) Line(number int) string {
	if number < 1 || number > len(s.lines) {
		return ""
	}
	return strings.TrimSpace(s.lines[number-1])
}

var (
	condition = regexp.MustCompile(`^(\}\s*)?(if|elif|else\s+if|while|for)\b`)
	otherwise = regexp.MustCompile(`^(\}\s*)?else\b`)
)

// conditionOf returns the line that decides whether a line runs, or 0. It goes by
// indentation, which serves for every language.
func (s Source) conditionOf(number int) int {
	indent := func(n int) int { return len(s.lines[n-1]) - len(strings.TrimLeft(s.lines[n-1], " \t")) }
	depth := indent(number)
	for n := number - 1; n > 0; n-- {
		switch text := s.Line(n); {
		case strings.Trim(text, "{}") == "" || text[0] == '#' || strings.HasPrefix(text, "//") || indent(n) >= depth:
		case condition.MatchString(text):
			return n
		case otherwise.MatchString(text):
			depth = indent(n) + 1 // its condition is at the same depth
		default:
			return 0
		}
	}
	return 0
}
