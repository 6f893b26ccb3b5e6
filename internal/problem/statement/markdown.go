package statement

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

// markSamples writes Markdown's commands for samples as the divs that
// preamble.tex makes of LaTeX's.
func markSamples(source string) string {
	return strings.NewReplacer(
		"{{nextsample}}", "\n\n<div class=\"next-sample\"></div>\n\n",
		"{{remainingsamples}}", "\n\n<div class=\"remaining-samples\"></div>\n\n",
	).Replace(source)
}

// codeOrFormula matches code first, so that a dollar sign in code is passed over.
var codeOrFormula = regexp.MustCompile("(?s)```.*?```|`[^`]*`|\\\\\\$|\\$\\$[^$`]+\\$\\$|\\$[^$`\\s](?:[^$`\n]*[^$`\\s])?\\$")

// markdownByGoldmark converts Markdown without pandoc. Formulas become code,
// or their stars and underscores would be taken for emphasis.
func markdownByGoldmark(source string) string {
	source = codeOrFormula.ReplaceAllStringFunc(markSamples(source), func(match string) string {
		if match[0] != '$' {
			return match
		}
		return "`" + strings.Trim(match, "$") + "`"
	})
	var out strings.Builder
	converter := goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Footnote, extension.Strikethrough),
		goldmark.WithRendererOptions(html.WithUnsafe()), // the result is sanitised
	)
	_ = converter.Convert([]byte(source), &out) // only the writer can fail
	return out.String()
}
