package problems

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/problem/statement"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// A page shows this much of one sample file, and of all together. The rest is a download.
const (
	maxShownFile    = 32 << 10
	maxShownSamples = 512 << 10
)

type packagedView struct {
	Problem catalog.Problem
	catalog.Page
	// Title and Statement are in the chosen language.
	Title     string
	Statement statement.Statement
	Parts     []part
	Program   templ.Component
	IsAdmin   bool
}

// A part is some of the statement, and the samples that follow it.
type part struct {
	HTML    string
	Samples []shownSample
}

type shownSample struct{ Input, Answer shownFile }

type shownFile struct {
	Title, URL string
	Size       int64
	Text       string
	TooLarge   bool
}

func (h *handler) packagedPage(c echo.Context, p catalog.Problem, program templ.Component) error {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	page, files, err := h.catalog.Page(ctx, by, p.Slug)
	if err != nil {
		return err
	}
	view := packagedView{Problem: p, Page: page, Title: p.Title, Program: program, IsAdmin: by.Admin}
	if len(page.Statements) > 0 {
		chosen := slices.IndexFunc(page.Statements, func(s statement.Statement) bool { return s.Language == c.QueryParam("lang") })
		view.Statement = page.Statements[max(chosen, 0)]
		if chosen > 0 {
			view.Title = cmp.Or(page.Names[view.Statement.Language], p.Title)
		}
	}
	samples, err := showSamples(ctx, p.Slug, page.Samples, files)
	if err != nil {
		return err
	}
	for _, converted := range view.Statement.Parts {
		n := min(converted.Samples, len(samples))
		view.Parts, samples = append(view.Parts, part{converted.HTML, samples[:n]}), samples[n:]
	}
	view.Parts = append(view.Parts, part{Samples: samples})
	return httpx.Render(c, http.StatusOK, packagedPage(view))
}

func showSamples(ctx context.Context, slug string, samples []problem.Sample, files problem.Opener) (shown []shownSample, err error) {
	left := int64(maxShownSamples)
	show := func(title string, file problem.File) shownFile {
		s := shownFile{Title: title, URL: catalog.FileAddress(slug, file.Path), Size: file.Size, TooLarge: file.Size > min(maxShownFile, left)}
		if !s.TooLarge && err == nil {
			var data []byte
			data, err = problem.ReadFile(ctx, files, file)
			s.Text, left = strings.ToValidUTF8(string(data), "\uFFFD"), left-file.Size
		}
		return s
	}
	for i, sample := range samples {
		var number string
		if len(samples) > 1 {
			number = fmt.Sprint(" ", i+1)
		}
		shown = append(shown, shownSample{show("Sample input"+number, sample.Input), show("Sample output"+number, sample.Answer)})
	}
	return shown, err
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
