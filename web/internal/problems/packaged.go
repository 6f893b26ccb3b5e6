package problems

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/statement"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/templates/problemview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// A page shows this much of one sample file, and of all together. The rest is a download.
const (
	maxShownFile    = 32 << 10
	maxShownSamples = 512 << 10
)

func (h *handler) packagedPage(c echo.Context, p problemdb.Problem, program ui.Component) error {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	page, files, err := h.catalog.Page(ctx, by, p.Slug)
	if err != nil {
		return err
	}
	view := problemview.Packaged{Problem: p, Page: page, Title: p.Title, Program: program, IsAdmin: by.Admin}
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
		view.Parts, samples = append(view.Parts, problemview.Part{HTML: converted.HTML, Samples: samples[:n]}), samples[n:]
	}
	view.Parts = append(view.Parts, problemview.Part{Samples: samples})
	return httpx.Render(c, http.StatusOK, problemview.PackagedPage(view))
}

func showSamples(ctx context.Context, slug string, samples []problem.Sample, files problem.Opener) (shown []problemview.Sample, err error) {
	left := int64(maxShownSamples)
	show := func(title string, file problem.File) problemview.File {
		s := problemview.File{Title: title, URL: problemdb.FileAddress(slug, file.Path), Size: file.Size, TooLarge: file.Size > min(maxShownFile, left)}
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
		if sample.Interaction.Exists() {
			file := show("Sample interaction"+number, sample.Interaction)
			shown = append(shown, problemview.Sample{Interaction: file, Lines: readInteraction(file.Text)})
			continue
		}
		shown = append(shown, problemview.Sample{Input: show("Sample input"+number, sample.Input), Answer: show("Sample output"+number, sample.Answer)})
	}
	return shown, err
}

// readInteraction reads the format of [problem.Sample.Interaction].
func readInteraction(text string) (lines []tester.Line) {
	pass := 0
	if strings.Contains(text, "\n---") {
		pass = 1
	}
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		if said, ok := strings.CutPrefix(line, ">"); ok {
			lines = append(lines, tester.Line{Number: len(lines) + 1, Speaker: tester.FromProgram, Text: said, Pass: pass})
		} else if said, ok := strings.CutPrefix(line, "<"); ok {
			lines = append(lines, tester.Line{Number: len(lines) + 1, Speaker: tester.FromValidator, Text: said, Pass: pass})
		} else if strings.HasPrefix(line, "---") {
			pass++
		}
	}
	return lines
}
