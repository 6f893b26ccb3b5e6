package statement

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// verbatim matches the parts of a source in which a command is only text.
var verbatim = regexp.MustCompile(`(?s)\\begin\{(?:[vV]erbatim|lstlisting|minted)\}.*?\\end\{(?:[vV]erbatim|lstlisting|minted)\}|\\verb\|.*?\|`)

// respellings give commands the forms that preamble.tex can define: pandoc's
// macros have no star, and at most one optional argument, which comes first.
var respellings = []struct {
	old *regexp.Regexp
	new string
}{
	{regexp.MustCompile(`(\\begin\{(?:minipage|subfigure)\}|\\(?:minipage|makebox|framebox|parbox|raisebox\{[^{}]*\}))(?:\s*\[[^\]]*\])+`), "$1"},
	{regexp.MustCompile(`(\\begin\{wrap(?:figure|table)\})(?:\[[^\]]*\])?(\{\w*\})(?:\[[^\]]*\])?`), "$1$2"},
	{regexp.MustCompile(`\\caption\*|\\captionof\{\w*\}`), `\caption`},
	{regexp.MustCompile(`\\(begin|end)\{(figure|table)\*\}`), `\$1{$2}`},
	// The command \subfigure and the environment of that name are from different packages.
	{regexp.MustCompile(`\\subfigure\b`), `\subfloat`},
}

var listOrLabel = regexp.MustCompile(`\\(begin|end)\{(itemize|enumerate|description)\}|\\item\s*\[((?:[^\[\]{}]|\{[^{}]*\})*)\]`)

// respell rewrites what pandoc would drop or misread.
func respell(source string) string {
	var lists []string // those that are open
	keepLabel := func(text string) string {
		switch match := listOrLabel.FindStringSubmatch(text); {
		case match[1] == "begin":
			lists = append(lists, match[2])
		case len(lists) == 0:
		case match[1] == "end":
			lists = lists[:len(lists)-1]
		case lists[len(lists)-1] != "description": // the only list whose labels pandoc keeps
			return `\item \textcolor{item-label}{` + match[3] + "} "
		}
		return text
	}
	kept := verbatim.FindAllString(source, -1)
	var out strings.Builder
	for i, text := range verbatim.Split(source, -1) {
		for _, r := range respellings {
			text = r.old.ReplaceAllString(text, r.new)
		}
		out.WriteString(listOrLabel.ReplaceAllStringFunc(text, keepLabel))
		if i < len(kept) {
			out.WriteString(kept[i])
		}
	}
	return out.String()
}

var guillemets = strings.NewReplacer("<<", "«", ">>", "»")

// adaptLaTeX finishes what only LaTeX has: labels of items, and quotes typed as << and >>.
func adaptLaTeX(n *html.Node) {
	switch {
	case n.Type == html.TextNode:
		n.Data = guillemets.Replace(n.Data)
	case n.Data == "code" || n.Data == "pre" || n.Data == "math" || hasClass(n, "math"):
		return
	case attribute(n, "style") == "color: item-label":
		setAttribute(n, "class", "item-label")
	}
	for child := range n.ChildNodes() {
		adaptLaTeX(child)
	}
}
