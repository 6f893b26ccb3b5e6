package statement

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// convertFormulas has pandoc convert the formulas that are still as typed, after
// putting them in words that it knows. Those that it cannot read stay as they are.
func (c *converter) convertFormulas(ctx context.Context, body *html.Node) {
	var spans []*html.Node
	var page strings.Builder
	for _, span := range elements(body, "span") {
		if !hasClass(span, "math") {
			continue
		}
		kind := "math/tex"
		if hasClass(span, "display") {
			kind += "; mode=display"
		}
		// In HTML a formula needs no delimiters, so a broken one cannot swallow the next.
		tex := strings.ReplaceAll(modernise(strings.Trim(textOf(span), "$")), "</", "< /")
		page.WriteString(`<p><script type="` + kind + `">` + tex + "</script></p>\n")
		spans = append(spans, span)
	}
	if len(spans) == 0 {
		return
	}
	converted, err := c.pandoc(ctx, "html", page.String())
	if err != nil {
		return
	}
	document, err := html.Parse(strings.NewReader(converted))
	if err != nil || len(elements(document, "p")) != len(spans) {
		return
	}
	for i, p := range elements(document, "p") {
		if formula := p.FirstChild; formula != nil && formula.Data == "math" {
			p.RemoveChild(formula)
			replace(spans[i], formula)
		}
	}
}

var (
	texToken = regexp.MustCompile(`(?s)\\(?:text)?color\s*(?:\[\w*\])?\{[^{}]*\}|\\[a-zA-Z]+|\\.|.`)
	// fonts hold to the end of their group. Each has a command that takes an argument instead.
	fonts = map[string]string{`\rm`: `\mathrm`, `\tt`: `\mathtt`, `\bf`: `\mathbf`, `\it`: `\mathit`, `\sf`: `\mathsf`, `\cal`: `\mathcal`}
	// synonyms are MathJax's commands that pandoc lacks. It has no line through a
	// formula either, so that is written as two boxes, which adaptFormulas looks for.
	synonyms = map[string]string{
		`\textsc`: `\text`, `\textup`: `\text`, `\textnormal`: `\text`, `\hbox`: `\text`, `\emph`: `\textit`, `\bm`: `\boldsymbol`,
		`\tiny`: "", `\scriptsize`: "", `\footnotesize`: "", `\small`: "", `\normalsize`: "", `\large`: "", `\Large`: "", `\LARGE`: "",
		`\huge`: "", `\Huge`: "", `\allowbreak`: "", `\nobreak`: "", `\hfill`: "", `\relax`: "",
	}
)

// modernise rewrites plain TeX's ways of writing a formula in LaTeX's.
func modernise(tex string) string {
	tokens := texToken.FindAllString(tex, -1)
	text := moderniseGroup(&tokens, 0)
	return text + strings.Join(tokens, "")
}

// moderniseGroup takes the tokens up to the end of a group.
func moderniseGroup(tokens *[]string, depth int) string {
	const maxDepth = 100
	var out strings.Builder
	for len(*tokens) > 0 && (*tokens)[0] != "}" && depth < maxDepth {
		token := (*tokens)[0]
		*tokens = (*tokens)[1:]
		synonym, hasSynonym := synonyms[token]
		switch {
		case token == "{":
			out.WriteString(takeGroup(tokens, depth))
		case strings.HasSuffix(token, "cancel") && len(*tokens) > 0 && (*tokens)[0] == "{":
			*tokens = (*tokens)[1:]
			out.WriteString(`\boxed{\boxed` + takeGroup(tokens, depth) + "}")
		case token == `\over`:
			return `\frac{` + out.String() + "}{" + moderniseGroup(tokens, depth+1) + "}"
		case token == `\atop`:
			return `\substack{` + out.String() + `\\` + moderniseGroup(tokens, depth+1) + "}"
		case fonts[token] != "":
			out.WriteString(fonts[token] + "{" + moderniseGroup(tokens, depth+1) + "}")
		case hasSynonym:
			out.WriteString(cmp.Or(synonym, " "))
		case !strings.HasSuffix(token, "}") || token == `\}`: // all but a colour, which the site's themes would not suit
			out.WriteString(token)
		}
	}
	return out.String()
}

// takeGroup takes the rest of a group whose opening brace has been taken.
func takeGroup(tokens *[]string, depth int) string {
	inside := moderniseGroup(tokens, depth+1)
	if len(*tokens) > 0 {
		*tokens = (*tokens)[1:]
	}
	return "{" + inside + "}"
}
