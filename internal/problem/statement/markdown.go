package statement

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

// markSamples writes Markdown's commands for samples as the divs that
// preamble.tex makes of LaTeX's.
func markSamples(source string) string {
	return sampleCommand.ReplaceAllString(source, "\n\n<div class=\"$1$3-$2$4\"></div>\n\n")
}

// sampleCommand takes along the marker of a list's item that holds nothing else.
var sampleCommand = regexp.MustCompile(`(?m)(?:^ *[-*+] +)?\{\{(?:(next)(sample)|(remaining)(samples))\}\}`)

// codeOrFormula matches code first, so that a dollar sign in code is passed over.
// An inline formula has a space inside both of its dollars or inside neither, and
// no digit after it, which tells it from the text between two prices.
var codeOrFormula = regexp.MustCompile("(?s)```.*?```|~~~.*?~~~|``.*?``|`[^`]*`|" + `\n(?:\n(?:    |\t)[^\n]*)+|\\[\\$]|` +
	`\$\$(?:[^$\x60\\]|\\.)+\$\$|\$ [^$\x60\n]+ \$\d?|\$(?:[^$\x60\s\\]|\\.)(?:(?:[^$\x60\n\\]|\\.)*(?:[^$\x60\s\\]|\\.))?\$\d?`)

// markFormulas writes each formula as the span in which pandoc leaves one that it
// has not converted. Markdown would take a formula's bars for a table's, its stars
// for emphasis and its lines for a list, so every character is written as its number.
func markFormulas(source string) string {
	return codeOrFormula.ReplaceAllStringFunc(source, func(match string) string {
		if match[0] != '$' || !strings.HasSuffix(match, "$") {
			return match
		}
		var span strings.Builder
		if span.WriteString(`<span class="math`); strings.HasPrefix(match, "$$") {
			span.WriteString(" display")
		}
		span.WriteString(`">`)
		for _, r := range match {
			fmt.Fprintf(&span, "&#%d;", r)
		}
		return span.String() + "</span>"
	})
}

// markdownByGoldmark converts Markdown without pandoc.
func markdownByGoldmark(source string) string {
	source = markFormulas(markSamples(source))
	var out strings.Builder
	converter := goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Footnote, extension.Strikethrough),
		goldmark.WithRendererOptions(html.WithUnsafe()), // the result is sanitised
	)
	_ = converter.Convert([]byte(source), &out) // only the writer can fail
	return out.String()
}
