package cause

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/text/charset"
)

// A Source is the person's source file.
type Source struct {
	Name  string
	lines []string
}

// NewSource splits a file into lines, as compilers do.
func NewSource(f program.File) Source {
	return Source{f.Name, strings.Split(charset.UnixLines(strings.ToValidUTF8(string(f.Data), "\uFFFD")), "\n")}
}

// Line returns the text of a line without the space around it, or "" if there is no such line.
func (s Source) Line(number int) string {
	if number < 1 || number > len(s.lines) {
		return ""
	}
	return strings.TrimSpace(s.lines[number-1])
}

// At returns the cause with a line of the source, which it quotes. There may be no such line.
func (s Source) At(line int, c Cause) Cause {
	const longest = 200
	if text := []rune(s.Line(line)); len(text) > 0 {
		if len(text) > longest {
			text = append(text[:longest], '…')
		}
		c.Line, c.Detail = line, fmt.Sprintf("%s:%d: %s", s.Name, line, string(text))
	}
	return c
}

// subject starts a sentence about a line, or about the program if the line is not known.
func subject(line int) string {
	if line == 0 {
		return "The program"
	}
	return fmt.Sprint("Line ", line)
}

// onlyLineWith returns the line that has a text, or 0 if there are none or several.
func (s Source) onlyLineWith(text string) (found int) {
	for i, line := range s.lines {
		if strings.Contains(line, text) {
			if found > 0 {
				return 0
			}
			found = i + 1
		}
	}
	return found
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
