package problems

import (
	"context"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/templates/problemview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// addingMemory holds a zip's directory, one statement's pictures and one batch of
// writes. It is so much that uploads of packages take turns.
const addingMemory = 40 << 20

func (h *handler) addPage(c echo.Context) error {
	return httpx.Render(c, http.StatusOK, problemview.AddPage(problemview.Add{MaxUpload: maxUpload}))
}

func (h *handler) addForm(c echo.Context) error {
	fields, outcomes, err := h.add(c)
	status, message := httpx.FormStatus(c, err)
	return httpx.Render(c, status, problemview.AddPage(problemview.Add{
		MaxUpload: maxUpload, Typed: fields, Error: message, Outcomes: outcomes, Summary: catalog.Summarise(outcomes),
	}))
}

func (h *handler) apiAdd(c echo.Context) error {
	_, outcomes, err := h.add(c)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, api.AdditionOf(outcomes))
}

// add stores a request's packages.
func (h *handler) add(c echo.Context) (fields url.Values, outcomes []problemdb.Outcome, err error) {
	fields, err = Receive(c, h.memory, func(ctx context.Context, zips []File, options catalog.AddOptions) (err error) {
		if len(zips) == 0 {
			return errs.Errorf(errs.Invalid, "there is no package: choose a zip or a folder")
		}
		var sources []*load.Source
		for _, zip := range zips {
			source, err := load.OpenZip(zip.Contents.File, zip.Name)
			if err != nil {
				return err
			}
			defer source.Close()
			sources = append(sources, source)
		}
		outcomes, err = h.catalog.Add(ctx, httpx.Actor(c), options, sources...)
		return err
	})
	return fields, outcomes, err
}
