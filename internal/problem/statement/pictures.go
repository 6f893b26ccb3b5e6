package statement

import (
	"context"
	"fmt"
	"math"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/contestarchive/contest-archive/internal/problem"
)

// pictureEndings are in the order tried for a name that has none.
var pictureEndings = []string{".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp", ".pdf"}

// maxMade bounds the pictures made from PDFs, which are held in memory.
const maxMade = 24 << 20

// adaptPictures points each picture at its file in the package. One from
// anywhere else is not shown.
func (c *converter) adaptPictures(ctx context.Context, body *html.Node) error {
	for _, img := range elements(body, "img", "embed") { // pandoc embeds a PDF
		name := attribute(img, "src")
		if unescaped, err := url.PathUnescape(name); err == nil {
			name = unescaped
		}
		file, ok := c.find(name, pictureEndings...)
		if !ok {
			replace(img, newElement("em", newText("(A picture is missing here.)")))
			c.note("The statement's picture %.100s is not shown: it is not in the statement's folder as PNG, JPEG, SVG or PDF.", name)
			continue
		}
		if isPDF(file) {
			var err error
			if file, err = c.pngOf(ctx, file); err != nil {
				return err
			}
		}
		link := newElement("a")
		setAttribute(link, "href", c.publish(file))
		replace(img, link)
		if isPDF(file) {
			link.AppendChild(newText("Picture: " + file.Path))
			continue
		}
		shown := newElement("img")
		setAttribute(shown, "src", attribute(link, "href"))
		setAttribute(shown, "alt", "Picture")
		if alt := attribute(img, "alt"); alt != "" && alt != "image" {
			setAttribute(shown, "alt", alt)
		}
		setAttribute(shown, "class", sizeClass(attribute(img, "style")))
		link.AppendChild(shown)
	}
	return nil
}

func isPDF(file problem.File) bool { return strings.EqualFold(path.Ext(file.Path), ".pdf") }

// pngOf gives the first page of a PDF as a PNG or, failing that, the PDF.
func (c *converter) pngOf(ctx context.Context, pdf problem.File) (problem.File, error) {
	name := pdf.Path + ".png"
	if i := slices.IndexFunc(c.Files, func(f problem.File) bool { return f.Path == name }); i >= 0 {
		return c.Files[i], nil
	}
	if c.tools.PDFToPPM == "" {
		c.Improvable = true
		c.note("Pictures that are PDFs are shown as links. To get better, install pdftoppm (poppler-utils) and add the package again.")
		return pdf, nil
	}
	made := 0
	for _, data := range c.Made {
		made += len(data)
	}
	if made > maxMade {
		c.note("The picture %s is shown as a link, because the statement has too many PDFs.", pdf.Path)
		return pdf, nil
	}
	r, err := c.files.Open(ctx, pdf)
	if err != nil {
		return pdf, err
	}
	defer r.Close()
	data, err := run(ctx, c.tools.PDFToPPM, r, "-png", "-singlefile", "-cropbox", "-scale-to", "1200", "-")
	if err != nil {
		c.note("The picture %s is shown as a link: %v", pdf.Path, err)
		return pdf, ctx.Err()
	}
	return c.Made.Add(name, data), nil
}

var pictureWidth = regexp.MustCompile(`width: ?([\d.]+)(%|cm|mm|in|pt|px)`)

// sizeClass gives the class for a picture's width, in tenths of the column.
func sizeClass(style string) string {
	match := pictureWidth.FindStringSubmatch(style)
	if match == nil {
		return ""
	}
	// The width of a printed column, in each unit.
	column := map[string]float64{"%": 100, "cm": 16, "mm": 160, "in": 6.3, "pt": 455, "px": 605}
	width, _ := strconv.ParseFloat(match[1], 64)
	return fmt.Sprint("width-", min(max(math.Round(10*width/column[match[2]]), 1), 10))
}
