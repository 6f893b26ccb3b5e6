package answer

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

// A crash is the report of a language's run time, which people paste with an output.
type crash struct {
	first, last int    // its lines, from 1
	reason      string // the line that says most
}

// crashStart matches the first line of such a report, in the languages of contests.
var crashStart = regexp.MustCompile(`Exception in thread "|Traceback \(most recent call last\)|` +
	`terminate called |Assertion .* failed|==ERROR: \w+Sanitizer|stack smashing detected|` +
	`Segmentation fault|Floating point exception|Bus error|\(core dumped\)|` +
	`^panic: |^thread '.*panicked at |^(Type|Range|Reference)Error\b`)

// findCrash returns the first crash among some tokens, or nil. It lasts up to the next
// line that could be an answer: standard output is buffered, so answers that were
// printed before the crash may stand after it.
func findCrash(tokens []token) *crash {
	var c *crash
	python := false
	for line := range lines(tokens) {
		if !slices.ContainsFunc(line, func(t token) bool { return t.stray }) {
			if c != nil {
				break
			}
			continue
		}
		words := make([]string, min(len(line), 30))
		for i := range words {
			words[i] = line[i].text
		}
		text := strings.Join(words, " ")
		text = text[:min(len(text), 1000)]
		switch {
		case c == nil && crashStart.MatchString(text):
			c, python = &crash{first: line[0].line, reason: text}, strings.Contains(text, "Traceback")
		case c == nil:
			continue
		case python && pythonError.MatchString(text):
			c.reason = text
		}
		c.last = line[0].line
	}
	return c
}

// pythonError matches the line that ends a traceback.
var pythonError = regexp.MustCompile(`^[\w.]+(Error|Exception|Iteration|Interrupt)(:|$)`)

// holds reports whether a token is part of the crash, which may be nil.
func (c *crash) holds(t token) bool { return c != nil && c.first <= t.line && t.line <= c.last }

// lines yields the tokens of each line that has any.
func lines(tokens []token) iter.Seq[[]token] {
	return func(yield func([]token) bool) {
		for len(tokens) > 0 {
			end := 1
			for end < len(tokens) && tokens[end].line == tokens[0].line {
				end++
			}
			if !yield(tokens[:end]) {
				return
			}
			tokens = tokens[end:]
		}
	}
}
