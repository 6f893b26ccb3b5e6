package attemptview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/alecthomas/chroma/v2"
	"github.com/aymanbagabas/go-udiff"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/cause"
	"github.com/contestarchive/contest-archive/internal/text/charset"

	"github.com/alecthomas/chroma/v2/lexers"
)

// highlightTime bounds the work on one source. What is left by then is shown plain.
const highlightTime = 250 * time.Millisecond

// A token is a piece of a line, with the class that colours it, if any. Classes,
// unlike chroma's own inline styles, pass the content security policy.
type token struct{ Class, Text string }

var tokenClasses = map[chroma.TokenType]string{
	chroma.Keyword: "keyword", chroma.CommentPreproc: "keyword", chroma.Comment: "remark", chroma.String: "string", chroma.Number: "numeral",
	chroma.NameFunction: "declared", chroma.NameClass: "declared",
}

// A line ends in its line break.
type line struct {
	Class  string
	Tokens []token
	ID     string
}

// code draws lines. It is not a templ file's, because there white space is not exact.
func code(lines []line) templ.Component {
	var html strings.Builder
	html.WriteString(`<pre tabindex="0"><code>`)
	for _, l := range lines {
		if html.WriteString(`<span class="line ` + l.Class); l.ID != "" {
			html.WriteString(`" id="` + l.ID)
		}
		html.WriteString(`">`)
		for _, t := range l.Tokens {
			if t.Class == "" {
				html.WriteString(templ.EscapeString(t.Text))
			} else {
				html.WriteString(`<span class="` + t.Class + `">` + templ.EscapeString(t.Text) + `</span>`)
			}
		}
		html.WriteString(`</span>`)
	}
	return templ.Raw(html.String() + `</code></pre>`)
}

// marked draws a text with some of its pieces marked.
func marked(pieces []tester.Piece) templ.Component {
	var html strings.Builder
	for _, p := range pieces {
		if p.Marked {
			html.WriteString("<mark>" + templ.EscapeString(p.Text) + "</mark>")
		} else {
			html.WriteString(templ.EscapeString(p.Text))
		}
	}
	return templ.Raw("<pre tabindex=\"0\">\n" + html.String() + "</pre>")
}

// blame gives each line an id to link to, and marks those that a cause names.
func blame(lines []line, causes []cause.Cause) []line {
	for i := range lines {
		if lines[i].ID = fmt.Sprint("line-", i+1); slices.ContainsFunc(causes, func(c cause.Cause) bool { return c.Line == i+1 }) {
			lines[i].Class = "blamed"
		}
	}
	return lines
}

// plainText returns a source with one kind of line ending, and one at its end.
func plainText(source string) string {
	text := charset.UnixLines(source)
	return strings.TrimSuffix(text, "\n") + "\n"
}

// highlight returns the lines of a source in a language such as "Python 3".
func highlight(language, source string) (lines []line) {
	text := plainText(source)
	var tokens []token
	add := func(class, piece string) {
		text = text[len(piece):]
		for part := range strings.Lines(piece) {
			if tokens = append(tokens, token{class, part}); strings.HasSuffix(part, "\n") {
				lines, tokens = append(lines, line{Tokens: tokens}), nil
			}
		}
	}
	name, _, _ := strings.Cut(language, " ")
	if lexer := lexers.Get(name); lexer != nil {
		next, err := lexer.Tokenise(nil, text)
		for deadline := time.Now().Add(highlightTime); err == nil && time.Now().Before(deadline); {
			t := next()
			if t == chroma.EOF || !strings.HasPrefix(text, t.Value) {
				break
			}
			add(cmp.Or(tokenClasses[t.Type], tokenClasses[t.Type.SubCategory()], tokenClasses[t.Type.Category()]), t.Value)
		}
	}
	add("", text)
	return lines
}

// changes returns what differs between two sources, as a unified diff.
func changes(before, after string) (lines []line) {
	lines = diffLines(udiff.Unified("before", "after", plainText(before), plainText(after)))
	const headers = 2 // the lines that name the files
	return lines[min(headers, len(lines)):]
}

func diffLines(diff string) (lines []line) {
	classes := map[byte]string{'+': "added", '-': "removed", '@': "hunk"}
	for text := range strings.Lines(diff) {
		lines = append(lines, line{Class: classes[text[0]], Tokens: []token{{Text: text}}})
	}
	return lines
}
