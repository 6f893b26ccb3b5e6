package answer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// listMarks are what a language puts in when it is asked to print a whole list.
const listMarks = "[](){},'"

// asList returns the trouble of an output whose only foreign words are answers with
// brackets or commas, or nil.
func (out output) asList(expected []string) *Trouble {
	if out.foreign == nil {
		return nil
	}
	var bare []token
	for _, t := range out.tokens {
		for word := range strings.FieldsFuncSeq(t.text, func(c rune) bool { return strings.ContainsRune(listMarks, c) }) {
			if !out.words.has(word) {
				return nil
			}
			bare = append(bare, token{text: word})
		}
	}
	message := fmt.Sprintf("Line %d is printed as a list, with brackets or commas. Print its items with only spaces between them.", out.foreign.line)
	if len(bare) == out.wanted && firstDiffering(bare, expected) < 0 {
		message += " Then every answer is right."
	}
	return &Trouble{printedList, message}
}

// wrongLengths returns the trouble of an output that has the right number of lines, and
// the wrong number of tokens in several of them or in the last. It returns nil for any
// other: one such line in the middle is plain from its case's comparison.
func (out output) wrongLengths(expected []string) *Trouble {
	given, wanted := slices.Collect(lines(out.answers)), slices.Collect(strings.Lines(strings.Join(expected, "")))
	if len(given) != len(wanted) {
		return nil
	}
	var wrong []int
	for i, line := range given {
		if len(line) != len(strings.Fields(wanted[i])) {
			wrong = append(wrong, i)
		}
	}
	if len(wrong) == 0 || len(wrong) == 1 && wrong[0] < len(given)-1 {
		return nil
	}
	line, words := given[wrong[0]], strings.Fields(wanted[wrong[0]])
	if len(line) == 1 && len(line[0].text) >= len(words) {
		return &Trouble{noSpaces, fmt.Sprintf("Line %d has %q where the answer has %s. Print a space between them.",
			line[0].line, line[0].shown(), puzzle.Count(len(words), "value"))}
	}
	message := fmt.Sprintf("Line %d has %s where the answer has %d.", line[0].line, puzzle.Count(len(line), "value"), len(words))
	if len(wrong) > 1 {
		message += fmt.Sprintf(" In all, %d lines have a wrong number of values: check the bounds of the loop that prints them.", len(wrong))
	}
	return &Trouble{lineLength, message}
}
