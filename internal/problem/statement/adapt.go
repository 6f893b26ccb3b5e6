package statement

import (
	"context"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// idPrefix keeps a statement's ids apart from those of the page around it.
const idPrefix = "statement-"

// adapt fits converted HTML to the site, which allows no inline style. It then
// cuts it where samples go, and sanitises each part.
func (c *converter) adapt(ctx context.Context, converted, format, title string) ([]Part, error) {
	body := &html.Node{Type: html.ElementNode, Data: "body", DataAtom: atom.Body}
	nodes, err := html.ParseFragment(strings.NewReader(converted), body)
	if err != nil { // it is nested too deeply
		nodes = []*html.Node{newElement("pre", newText(converted))}
	}
	body = newElement("body", nodes...)
	if format == "tex" {
		adaptLaTeX(body)
	}
	c.convertFormulas(ctx, body)
	adaptHeadings(body, title)
	numberFigures(body)
	adaptLinks(body)
	adaptTables(body)
	c.adaptFormulas(body)
	if err := c.adaptPictures(ctx, body); err != nil {
		return nil, err
	}

	var parts []Part
	var text strings.Builder
	left := len(c.pkg.Samples)
	for n := range body.ChildNodes() {
		samples := left
		if hasClass(n, "next-sample") {
			samples = min(1, left)
		} else if !hasClass(n, "remaining-samples") {
			text.WriteString(render(n))
			continue
		}
		parts, left = append(parts, Part{sanitise(text.String()), samples}), left-samples
		text.Reset()
	}
	return append(parts, Part{HTML: sanitise(text.String())}), nil
}

// render gives a node's HTML, or its text if it is too malformed to write.
func render(n *html.Node) string {
	var text strings.Builder
	if html.Render(&text, n) != nil {
		return html.EscapeString(textOf(n))
	}
	return text.String()
}

// adaptHeadings drops a heading that repeats the title, which the page shows,
// and makes the highest of the others an h2.
func adaptHeadings(body *html.Node, title string) {
	headings := elements(body, "h1", "h2", "h3", "h4", "h5", "h6")
	if len(headings) > 0 && textOf(headings[0]) == title {
		replace(headings[0])
		headings = headings[1:]
	}
	highest := byte('6')
	for _, h := range headings {
		highest = min(highest, h.Data[1])
	}
	for _, h := range headings {
		h.Data = "h" + strconv.Itoa(min(int(h.Data[1]-highest)+2, 6))
	}
}

// numberFigures gives \ref the number of the figure or table that it names,
// and puts that number before the caption.
func numberFigures(body *html.Node) {
	references := make(map[string][]*html.Node)
	for _, a := range elements(body, "a") {
		if label := attribute(a, "data-reference"); label != "" {
			references[label] = append(references[label], a)
		}
	}
	counts := make(map[string]int)
	for _, block := range elements(body, "div") {
		if !hasClass(block, "figure-block") && !hasClass(block, "table-block") {
			continue
		}
		var caption *html.Node
		var links []*html.Node
		for _, n := range elements(block) {
			if hasClass(n, "picture-caption") {
				caption = n
			}
			links = append(links, references[attribute(n, "id")]...)
		}
		if caption == nil {
			continue
		}
		counts[attribute(block, "class")]++
		number := strconv.Itoa(counts[attribute(block, "class")])
		for _, a := range links {
			a.FirstChild, a.LastChild = nil, nil
			a.AppendChild(newText(number))
		}
		if p := elements(caption, "p"); len(p) > 0 && len(references) > 0 {
			p[0].InsertBefore(newElement("b", newText(number+". ")), p[0].FirstChild)
		}
	}
}

func adaptLinks(body *html.Node) {
	for _, n := range elements(body) {
		if id := attribute(n, "id"); id != "" {
			setAttribute(n, "id", idPrefix+id)
		}
		if id, ok := strings.CutPrefix(attribute(n, "href"), "#"); ok {
			setAttribute(n, "href", "#"+idPrefix+id)
		}
	}
}

var textAlign = regexp.MustCompile(`text-align: ?(center|right)`)

// adaptTables turns alignment into classes, and lets a wide table scroll.
func adaptTables(body *html.Node) {
	for _, cell := range elements(body, "td", "th") {
		if match := textAlign.FindStringSubmatch(attribute(cell, "style")); match != nil {
			setAttribute(cell, "class", "align-"+match[1])
		}
	}
	for _, table := range elements(body, "table") {
		frame := newElement("div")
		setAttribute(frame, "class", "table-frame")
		replace(table, frame)
		frame.AppendChild(table)
	}
}
