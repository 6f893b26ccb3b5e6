package attemptview

import (
	"cmp"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/alecthomas/chroma/v2"
	"github.com/aymanbagabas/go-udiff"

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
}

// code draws lines. It is not a templ file's, because there white space is not exact.
func code(lines []line) templ.Component {
	var html strings.Builder
	html.WriteString(`<pre tabindex="0"><code>`)
	for _, l := range lines {
		html.WriteString(`<span class="line ` + l.Class + `">`)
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

// plainText returns a source with one kind of line ending, and one at its end.
func plainText(source string) string {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source)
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
		lines = append(lines, line{classes[text[0]], []token{{Text: text}}})
	}
	return lines
}
