package intake

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A sample that was copied from a statement is in the contest's format, with some
// of the page around it: a label before the count, a table's bars, and the output.

// maxLabelWords is how many words may stand before the count, as in
// "| Sample Input 1: 4".
const maxLabelWords = 6

// readSample reads the document as a sample from a statement.
func (doc *Document) readSample(p puzzle.Problem, options Options) (reading, bool) {
	whole := doc.tidy.text
	if len(whole) > smallFile || options.From != "" && options.From != Contest {
		return reading{}, false
	}
	text := bytes.TrimRight(whole, "| \n")
	for _, start := range sampleStarts(text) {
		cases, end := leadingCases(p, text, start)
		if cases == nil {
			continue
		}
		output, ok := doc.outputAfter(p, cases, text[end:])
		if !ok {
			continue
		}
		got := parse(p, nil, text[:end], start, options)
		got.late, got.output = true, output
		if len(bytes.Trim(text[:start], "| \n")) == 0 {
			got.start = 0 // a bar is no title
		}
		switch {
		case output != nil:
			got.notes = append(got.notes, fmt.Sprintf("Left out the output that follows the input, from line %d.", lineNumber(text, skipSpacing(text, end))))
		case bytes.Contains(whole[end:], []byte("|")), got.start != start:
			got.notes = append(got.notes, "Left out a table's “|” beside the input.")
		}
		return got, got.err == nil
	}
	return reading{}, false
}

// sampleStarts returns the offsets at which the count may stand: at the start of a
// line below titles, or after a label on its line.
func sampleStarts(text []byte) []int {
	var starts []int
	for at, n := 0, 0; at < len(text) && n <= maxTitleLines; n++ {
		starts = append(starts, at)
		at = skipSpacing(text, at)
		line, _, _ := bytes.Cut(text[at:], []byte("\n"))
		for i, words := 0, 0; i < min(len(line), maxTitleBytes) && words < maxLabelWords; i++ {
			if c := line[i]; c == ' ' || c == ':' || c == '|' {
				if words++; isLabel(line[:i+1]) {
					starts = append(starts, at+i+1)
				}
			}
		}
		if !isLabel(line) {
			break
		}
		at += len(line) + 1
	}
	return starts
}

// isLabel reports whether text starts with a word, or is only a table's rules.
func isLabel(text []byte) bool {
	text = bytes.TrimLeft(head(text), "|-: ")
	return len(text) == 0 || !isDigit(text[0]) && isTitle(string(text))
}

// leadingCases reads a count and that many cases, and returns where they end.
func leadingCases(p puzzle.Problem, text []byte, start int) (cases []puzzle.Case, end int) {
	r := puzzle.NewReaderAt(text, start)
	count, _, err := r.Number("", 1, puzzle.MaxCases, "")
	for err == nil && len(cases) < count {
		var c puzzle.Case
		c, err = p.ReadCase(r)
		cases = append(cases, c)
	}
	if err != nil {
		return nil, 0
	}
	if next, err := r.Token(""); err == nil {
		return cases, len(bytes.TrimRight(text[:next.Offset], " \n"))
	}
	return cases, len(text)
}

// outputAfter reports whether the text after a sample's cases is nothing, or an
// output for them, which it returns. A surplus case must never pass for an output,
// so one with no label has to have the right lines and the right length.
func (doc *Document) outputAfter(p puzzle.Problem, cases []puzzle.Case, rest []byte) ([]byte, bool) {
	if len(rest) == 0 {
		return nil, true
	}
	d, want := p.Describe(), 0
	for _, c := range cases {
		want += len(strings.Fields(c.Judge().Output))
	}
	words := strings.Fields(strings.ToLower(d.SampleOutput))
	isForeign := func(token string) bool {
		return strings.Trim(token, "0123456789") != "" && !slices.Contains(words, strings.ToLower(token))
	}
	text := strings.NewReplacer("|", " | ", ":", ": ").Replace(string(rest))
	tokens := strings.Fields(text)

	// The label ends with the last word that no output has. A number after it on its
	// line, as in "Sample Output 1", is part of it.
	label := len(tokens)
	for label > 0 && !isForeign(tokens[label-1]) {
		label--
	}
	if label == 0 {
		return []byte(strings.TrimSpace(text) + "\n"), len(tokens) == want && (isOutputOf(d, text) || !strings.ContainsAny(text, "0123456789"))
	}
	cut := strings.LastIndex(text, tokens[label-1]) + len(tokens[label-1])
	before, output := text[:cut], text[cut:]
	if line, below, _ := strings.Cut(output, "\n"); len(strings.Fields(line)) == 1 && len(strings.Fields(below)) >= want {
		output = below
	}
	isLabelled := strings.Trim(before, "| \n") == "" || strings.ContainsFunc(tokens[0], unicode.IsLetter) || isLabel([]byte(strings.TrimSpace(before)))
	// Statements have misprints, so a labelled output may be a little long.
	n := len(strings.Fields(output))
	return []byte(strings.TrimSpace(output) + "\n"), isLabelled && label <= maxLabelWords && want <= n && n <= want+1
}
