package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A position is a place in the text of some rules, counted from 1.
type position struct{ line, column int }

// A SyntaxError is a mistake in the text of some rules.
type SyntaxError struct {
	Line, Column int
	Message      string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
}

// fail ends the parsing. [Parse] recovers from it.
func (p position) fail(format string, args ...any) {
	panic(&SyntaxError{p.line, p.column, fmt.Sprintf(format, args...)})
}

var (
	symbolPattern = regexp.MustCompile(`#.*|"(?:[^"\\]|\\.)*"|[\pL_][\pL\d_]*|\d+(?:\.\d+)?(?:e\d+)?|[<>=!]=|\*\*|[^\s\pZ]`)
	namePattern   = regexp.MustCompile(`^[\pL_]`)
	// What people paste from a statement, or type from habit.
	synonyms = map[string]string{"≤": "<=", "≦": "<=", "≥": ">=", "≠": "!=", "==": "=", "×": "*", "·": "*", "⋅": "*", "−": "-", "**": "^"}
)

// A scanner goes through the symbols of one line.
type scanner struct {
	line    string
	text    string // without its comment
	number  int
	symbols [][]int // where each starts and ends
	at      int
}

func newScanner(text string, number int) *scanner {
	s := &scanner{line: text, text: text, number: number, symbols: symbolPattern.FindAllStringIndex(text, -1)}
	if n := len(s.symbols); n > 0 && text[s.symbols[n-1][0]] == '#' {
		s.text, s.symbols = text[:s.symbols[n-1][0]], s.symbols[:n-1]
	}
	return s
}

func (s *scanner) indent() int { return s.symbols[0][0] }

// peek returns the next symbol, or "" at the end of the line.
func (s *scanner) peek() string {
	if s.at >= len(s.symbols) {
		return ""
	}
	symbol := s.text[s.symbols[s.at][0]:s.symbols[s.at][1]]
	if usual, ok := synonyms[symbol]; ok {
		return usual
	}
	return symbol
}

func (s *scanner) next() string {
	defer func() { s.at++ }()
	return s.peek()
}

// take passes over the next symbol if it is one of these, and returns it.
func (s *scanner) take(symbols ...string) string {
	if slices.Contains(symbols, s.peek()) {
		return s.next()
	}
	return ""
}

func (s *scanner) place() position {
	offset := len(strings.TrimRight(s.text, " \t"))
	if s.at < len(s.symbols) {
		offset = s.symbols[s.at][0]
	}
	return position{s.number, utf8.RuneCountInString(s.text[:offset]) + 1}
}

// since returns the text from a symbol up to the next one.
func (s *scanner) since(first int) string { return s.text[s.symbols[first][0]:s.symbols[s.at-1][1]] }

func (s *scanner) expected(what string) {
	if s.peek() == "" {
		s.place().fail("expected %s, but the line ends", what)
	}
	s.place().fail("expected %s, but found %q%s", what, s.peek(), adviceOn(s.peek()))
}

// adviceOn says how to write what a statement would have written with a symbol.
func adviceOn(symbol string) string {
	switch {
	case symbol == "," || symbol == "and" || symbol == "&":
		return "; give each condition a line of its own, and write numbers without commas"
	case symbol == "[":
		return "; the name of a list stands for each of its items, as in 1 <= a <= 100"
	case symbol == "|":
		return "; write a length as len(s), and a range as -5 <= a <= 5"
	case symbol == "." || symbol == "…":
		return "; write a list as a[n]"
	case symbol == "is" || symbol == "are":
		return "; write it as in n >= 2, or distinct(a)"
	case isDigits(symbol) || strings.ContainsAny(symbol, "⁰¹²³⁴⁵⁶⁷⁸⁹"):
		return "; write a number as 200000, or 2*10^5"
	}
	return ""
}

func (s *scanner) expect(symbol string) {
	if s.take(symbol) == "" {
		s.expected(strconv.Quote(symbol))
	}
}

func (s *scanner) expectEnd() {
	if s.peek() != "" {
		s.expected("the end of the line")
	}
}

func (s *scanner) atName() bool { return namePattern.MatchString(s.peek()) }

// quoted returns what stands between quotation marks, as it is written.
func (s *scanner) quoted() string {
	if symbol := s.peek(); len(symbol) < 2 || symbol[0] != '"' {
		s.expected("a text between straight quotation marks")
	}
	symbol := s.next()
	return symbol[1 : len(symbol)-1]
}

func (s *scanner) unquoted() string {
	place := s.place()
	text, err := strconv.Unquote(`"` + s.quoted() + `"`)
	if err != nil {
		place.fail(`write a backslash as \\`)
	}
	return text
}
