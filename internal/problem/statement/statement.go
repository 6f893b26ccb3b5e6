// Package statement turns a package's statements into HTML that is safe to
// put in a page.
//
// LaTeX and Markdown go through pandoc, in its sandbox, with formulas as
// MathML. Nothing here parses LaTeX: preamble.tex tells pandoc what the
// format's own commands mean, and a few that it would misread are respelled.
// The HTML is then adapted to the site and, last of
// all, sanitised. Without pandoc, or if it fails, a statement falls back to
// goldmark for Markdown, else to the package's PDF, else to its source as text.
package statement

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html"
	"io"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/text/charset"
)

// maxSource bounds a statement's text, with the files that it includes.
const maxSource = 1 << 20

// Statement is the problem's text in one language. It is stored as JSON.
type Statement struct {
	Language string `json:"language"`
	// Parts is empty if there is only a PDF.
	Parts []Part `json:"parts,omitempty"`
	// PDF is the address of the statement as a PDF, if the package has one.
	PDF string `json:"pdf,omitempty"`
	// Rough is set if the text is shown as its source, or its formulas are.
	Rough bool `json:"rough,omitempty"`
}

// Part is some sanitised HTML, and how many samples follow it. The samples
// that no part asks for come after the last.
type Part struct {
	HTML    string `json:"html"`
	Samples int    `json:"samples,omitempty"`
}

// Result is all the statements of a package.
type Result struct {
	Statements []Statement
	// Files are the pictures and PDFs that the statements link to. No other
	// file from the statement's folder may be made public.
	Files []problem.File
	// Made has the contents of those Files that are not the package's.
	Made problem.MemoryFiles
	// Notes say what could not be shown, and how to get better.
	Notes []string
	// Improvable is set if a missing or failing program made the result worse.
	Improvable bool
}

// Tools are the paths of the programs that convert. Either may be empty.
type Tools struct {
	Pandoc string
	// PDFToPPM, from Poppler, turns pictures that are PDFs into PNGs.
	PDFToPPM string
}

// FindTools looks for the programs on the PATH.
func FindTools() Tools {
	pandoc, _ := exec.LookPath("pandoc")
	pdftoppm, _ := exec.LookPath("pdftoppm")
	return Tools{pandoc, pdftoppm}
}

// converter converts one package's statements.
type converter struct {
	Result
	tools Tools
	pkg   *problem.Problem
	files problem.Opener
	// dir is the folder of the statement that is being converted.
	dir string
	// address gives the URL of one of Result.Files.
	address func(path string) string
}

// Convert converts each language's statement. A statement that cannot be
// converted is no error: it falls back, with a note. The function address
// gives the URL at which a path in Result.Files will be served.
func (t Tools) Convert(ctx context.Context, p *problem.Problem, files problem.Opener, address func(path string) string) (Result, error) {
	c := &converter{Result: Result{Made: problem.MemoryFiles{}}, tools: t, pkg: p, files: files, address: address}
	var languages []string
	formats := make(map[string]map[string]problem.File)
	for _, s := range p.Statements {
		if formats[s.Language] == nil {
			languages, formats[s.Language] = append(languages, s.Language), make(map[string]problem.File)
		}
		formats[s.Language][s.Format] = s.File
	}
	for _, language := range languages {
		s, err := c.convert(ctx, language, formats[language])
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return Result{}, err
		}
		c.Statements = append(c.Statements, s)
	}
	return c.Result, nil
}

func (c *converter) convert(ctx context.Context, language string, formats map[string]problem.File) (Statement, error) {
	s := Statement{Language: language}
	if pdf, ok := formats["pdf"]; ok {
		s.PDF = c.publish(pdf)
	}
	format := "md" // it converts more exactly than LaTeX
	if formats[format].Hash == "" {
		format = "tex"
	}
	file, ok := formats[format]
	if !ok {
		return s, nil
	}
	c.dir = path.Dir(file.Path)
	source, err := c.read(ctx, file)
	if err != nil {
		return s, err
	}

	var converted string
	if format == "md" {
		converted, err = c.markdownByPandoc(ctx, source)
	} else {
		converted, err = c.latexByPandoc(ctx, source)
	}
	if err != nil {
		var instead string
		switch {
		case format == "md":
			converted, s.Rough, instead = markdownByGoldmark(source), true, "its formulas are shown as typed"
		case s.PDF != "":
			instead = "its PDF is offered instead"
		default:
			converted, s.Rough, instead = sourceAsText(source), true, "its source is shown as text"
		}
		c.Improvable = true
		if errors.Is(err, errNoPandoc) {
			c.note("%s was not converted, and %s. To get better, install pandoc and add the package again.", file.Path, instead)
		} else {
			c.note("%s was not converted, and %s. To get better, mend it and add the package again: %v", file.Path, instead, err)
		}
	}
	if converted != "" {
		s.Parts, err = c.adapt(ctx, converted, format, c.pkg.Names[language])
		return s, err
	}
	return s, nil
}

func (c *converter) read(ctx context.Context, file problem.File) (string, error) {
	r, err := c.files.Open(ctx, file)
	if err != nil {
		return "", err
	}
	defer r.Close()
	text, err := io.ReadAll(io.LimitReader(charset.NewReader(r), maxSource))
	return strings.ToValidUTF8(string(text), "\uFFFD"), err
}

func (c *converter) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(c.Notes, note) {
		c.Notes = append(c.Notes, note)
	}
}

// publish adds a file to those that are served, and gives its address.
func (c *converter) publish(file problem.File) string {
	if !slices.Contains(c.Files, file) {
		c.Files = append(c.Files, file)
	}
	return c.address(file.Path)
}

var escapeOrComment = regexp.MustCompile(`(?m)(\\[\\%])|^[ \t]*%.*\n?|%.*`)

func withoutComments(latex string) string { return escapeOrComment.ReplaceAllString(latex, "$1") }

// sourceAsText leaves out the comments, in which a jury keeps its notes.
func sourceAsText(source string) string {
	return `<pre class="source">` + html.EscapeString(withoutComments(source)) + "</pre>"
}
