package edit

import (
	"context"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/contestarchive/contest-archive/internal/text/charset"
)

type language int

const (
	python language = iota + 1
	java
	c // and C++
)

var languages = map[string]language{"Python 3": python, "Java": java, "C": c, "C++": c}

// Supports reports whether edits can be made in a language, such as "Python 3".
func Supports(name string) bool { return languages[name] != 0 }

// A Source is a program's text, read into tokens.
type Source struct {
	language   language
	text       string // with \n for every line break
	lines      []string
	lineStarts []int
	tokens     []token
	variables  []variable
	bodies     []body
}

type class int

const (
	ignored  class = iota // a comment, an import or a directive; also what lies beyond the tokens
	symbol                // in Python, also the "\n" that ends a statement
	keyword               // but not a type
	typeName              // a built-in type, or any part of a type with arguments
	word
	number
	quoted
)

type token struct {
	class      class
	text       string
	start, end int
	parent     int // the bracket that it is within, or -1
	partner    int // for a bracket, the other one; for any other token, itself
}

func (t token) is(texts ...string) bool { return t.class != quoted && slices.Contains(texts, t.text) }

// Parse reads a source in a language that is supported. If ctx ends first, the rest of
// the source gets no edits.
func Parse(ctx context.Context, languageName string, text []byte) *Source {
	s := &Source{language: languages[languageName], text: charset.UnixLines(string(text))}
	s.lines = strings.Split(s.text, "\n")
	offset := 0
	for _, line := range s.lines {
		s.lineStarts, offset = append(s.lineStarts, offset), offset+len(line)+1
	}
	name, _, _ := strings.Cut(languageName, " ")
	s.split(s.classify(ctx, lexers.Get(name)))
	if s.language != python {
		s.markTypeArguments()
		s.findBodies()
	}
	s.findVariables()
	return s
}

var (
	importLine    = regexp.MustCompile(`(?m)^[ \t]*(import|from|package|using|typedef)\s[^;\n]*`)
	definedNumber = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*define[ \t]+\w+[ \t]+(\d[\w.]*)`)
)

// classify returns the class of each byte, with symbol for all code that has no other.
// The lexers know comments, strings and keywords, but each cuts operators in its own way.
func (s *Source) classify(ctx context.Context, lexer chroma.Lexer) []class {
	const mostBytes = 64 << 10
	classes := make([]class, len(s.text))
	fill := func(start, end int, with class) {
		for i := start; i < min(end, len(classes)); i++ {
			classes[i] = with
		}
	}
	next, err := lexer.Tokenise(nil, s.text)
	for offset := 0; err == nil && ctx.Err() == nil && offset < min(mostBytes, len(s.text)); {
		t := next()
		if t == chroma.EOF || !strings.HasPrefix(s.text[offset:], strings.TrimSuffix(t.Value, "\n")) {
			break // it has replaced a byte that is not UTF-8
		}
		end := offset + len(t.Value)
		switch {
		case t.Type.InCategory(chroma.Comment):
		case t.Type.InSubCategory(chroma.String):
			fill(offset, end, quoted)
		case t.Type == chroma.KeywordType:
			fill(offset, end, typeName)
		case t.Type.InCategory(chroma.Keyword) || t.Type == chroma.OperatorWord:
			fill(offset, end, keyword)
		default:
			fill(offset, end, symbol)
		}
		offset = end
	}
	for _, match := range importLine.FindAllStringIndex(s.text, -1) {
		fill(match[0], match[1], ignored)
	}
	if s.language == c {
		for _, match := range definedNumber.FindAllStringSubmatchIndex(s.text, -1) {
			fill(match[2], match[3], symbol)
		}
	}
	return classes
}

var tokenPattern = regexp.MustCompile(`\A(?:(\d(?:[eE][-+]\d|[\w.]|'\d)*)|([\pL_$][\pL\pN_$]*)|(?://|\*\*|<<|>>>?|[-+*/%&|^<>=!])=|//|\*\*|<<|>>>?|&&|\|\||\+\+|--|->|::|(?s:.))`)

// split makes the tokens, and pairs the brackets.
func (s *Source) split(classes []class) {
	parent := -1
	for start, end := 0, 0; start < len(s.text); start = end {
		t := token{class: classes[start], start: start, parent: parent, partner: len(s.tokens)}
		switch end = start + 1; {
		case t.class == quoted:
			for end < len(s.text) && classes[end] == quoted {
				end++
			}
		case s.text[start] == '\n' && s.language == python && parent < 0 && !strings.HasSuffix(s.text[:start], `\`):
			t.class = symbol
		case t.class == ignored || s.text[start] <= ' ' || s.text[start] == '\\':
			continue
		default:
			match := tokenPattern.FindStringSubmatch(s.text[start:min(start+200, len(s.text))])
			if end = start + len(match[0]); match[1] != "" {
				t.class = number
			} else if match[2] != "" && t.class == symbol {
				t.class = word
			}
		}
		t.end, t.text = end, s.text[start:end]
		if t.is("(", "[", "{") {
			parent = len(s.tokens)
		} else if t.is(")", "]", "}") && parent >= 0 {
			t.partner, s.tokens[parent].partner = parent, len(s.tokens)
			parent = s.tokens[parent].parent
			t.parent = parent
		}
		s.tokens = append(s.tokens, t)
	}
}

// at returns a token, or an ignored one beyond either end.
func (s *Source) at(i int) token {
	if i < 0 || i >= len(s.tokens) {
		return token{parent: -1, partner: i}
	}
	return s.tokens[i]
}

// span returns the text from one token to another.
func (s *Source) span(first, last int) string {
	return s.text[s.tokens[first].start:s.tokens[last].end]
}

func (s *Source) lineAt(offset int) int { return sort.SearchInts(s.lineStarts, offset+1) }

// lineOf returns the text of a token's line.
func (s *Source) lineOf(i int) string { return s.lines[s.lineAt(s.tokens[i].start)-1] }
