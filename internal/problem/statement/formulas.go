package statement

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/text/unicode/norm"
)

// adaptFormulas makes pandoc's MathML read well in a narrow column.
func (c *converter) adaptFormulas(body *html.Node) {
	for _, span := range elements(body, "span") {
		if hasClass(span, "math") { // pandoc left it as typed
			replace(span, newElement("code", newText(strings.Trim(textOf(span), "$"))))
			if c.tools.Pandoc != "" {
				c.note("The statement has a formula that pandoc cannot read, so it is shown as typed.")
			}
		}
	}
	for _, annotation := range elements(body, "annotation") {
		replace(annotation)
	}
	for _, outer := range elements(body, "menclose") {
		if inner := outer.FirstChild; inner != nil && inner.Data == "menclose" && inner == outer.LastChild {
			outer.Data, inner.Data, inner.Attr, outer.Attr = "mpadded", "mrow", nil, []html.Attribute{{Key: "class", Val: "cancelled"}}
		}
	}
	for _, n := range elements(body, "mtext", "mstyle") {
		// Pandoc writes these in a Unicode block that few phones have a font
		// for, and that cannot be copied into a program.
		if attribute(n, "mathvariant") == "monospace" {
			for text := range n.Descendants() {
				text.Data = norm.NFKC.String(text.Data)
			}
		}
	}
	for _, formula := range elements(body, "math") {
		if attribute(formula, "display") != "block" {
			pieces := splitFormula(formula)
			replace(formula, pieces...)
			for _, piece := range pieces {
				keepWithPunctuation(piece)
			}
		}
	}
}

// splitFormula cuts a long inline formula after some of its operators, because
// browsers never break a line inside one.
func splitFormula(formula *html.Node) []*html.Node {
	const pieceLength = 14 // characters; three such pieces fill a phone's line
	row := formula
	for row.FirstChild != nil && row.FirstChild == row.LastChild && (row.FirstChild.Data == "semantics" || row.FirstChild.Data == "mrow") {
		row = row.FirstChild
	}
	pieces, length := []*html.Node{newElement("math")}, 0
	left := utf8.RuneCountInString(textOf(row))
	for _, n := range slices.Collect(row.ChildNodes()) {
		row.RemoveChild(n)
		pieces[len(pieces)-1].AppendChild(n)
		size := utf8.RuneCountInString(textOf(n))
		length, left = length+size, left-size
		if length >= pieceLength && left >= pieceLength/2 && n.Data == "mo" && strings.ContainsAny(textOf(n), "=<>≤≥≠,+∈→") {
			setAttribute(n, "form", "infix")
			pieces, length = append(pieces, newElement("math")), 0
		}
	}
	return pieces
}

var (
	openingPunctuation = regexp.MustCompile(`[(\[“‘]+$`)
	closingPunctuation = regexp.MustCompile(`^[)\].,;:!?”’]+`)
)

// keepWithPunctuation keeps a line from breaking between a formula and the
// brackets or the comma beside it, as browsers would let it.
func keepWithPunctuation(formula *html.Node) {
	var before, after string
	if n := formula.PrevSibling; n != nil && n.Type == html.TextNode {
		before = openingPunctuation.FindString(n.Data)
		n.Data = strings.TrimSuffix(n.Data, before)
	}
	if n := formula.NextSibling; n != nil && n.Type == html.TextNode {
		after = closingPunctuation.FindString(n.Data)
		n.Data = strings.TrimPrefix(n.Data, after)
	}
	if before != "" || after != "" {
		span := newElement("span", newText(before), newText(after))
		setAttribute(span, "class", "unbroken")
		replace(formula, span)
		span.InsertBefore(formula, span.LastChild)
	}
}
