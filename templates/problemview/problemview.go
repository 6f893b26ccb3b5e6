// Package problemview draws the list of problems, a packaged problem, and the admins' pages for packages.
package problemview

import (
	"cmp"
	"fmt"
	"time"

	"github.com/a-h/templ"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/contestarchive/contest-archive/internal/problem/statement"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/templates/ui"
)

var problemsPage = ui.Page{Styles: []string{"archive.css", "problems.css"}}

// Packaged is the page of a packaged problem.
type Packaged struct {
	Problem problemdb.Problem
	problemdb.Page
	// Title and Statement are in the chosen language.
	Title     string
	Statement statement.Statement
	Parts     []Part
	Program   templ.Component
	IsAdmin   bool
}

// A Part is some of the statement, and the samples that follow it.
type Part struct {
	HTML    string
	Samples []Sample
}

// A Sample is a test that the statement shows.
type Sample struct {
	Input, Answer File
	// Interaction, if it has an address, is shown in their place, as Lines.
	Interaction File
	Lines       []tester.Line
}

// A File is shown, or offered as a download if it is too large.
type File struct {
	Title, URL string
	Size       int64
	Text       string
	TooLarge   bool
}

func seconds(limit time.Duration) string { return fmt.Sprintf("%g s", limit.Seconds()) }

// languageName gives a language's name for itself.
func languageName(code string) string {
	tag, err := language.Parse(code)
	if err != nil {
		return code
	}
	return ui.Capital(cmp.Or(display.Self.Name(tag), code))
}

// licence gives the name and the address of one of the format's licences.
func licence(code string) ui.Link {
	switch code {
	case "", "unknown":
		return ui.Link{Text: "Not stated"}
	case "cc0":
		return ui.Link{Text: "CC0", URL: "https://creativecommons.org/publicdomain/zero/1.0/"}
	case "cc by":
		return ui.Link{Text: "CC BY", URL: "https://creativecommons.org/licenses/by/4.0/"}
	case "cc by-sa":
		return ui.Link{Text: "CC BY-SA", URL: "https://creativecommons.org/licenses/by-sa/4.0/"}
	case "educational":
		return ui.Link{Text: "Free for educational use"}
	case "permission":
		return ui.Link{Text: "Used with permission"}
	}
	return ui.Link{Text: ui.Capital(code)}
}
