package problems

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"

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

// add stores a request's packages. It returns the form's fields even with an
// error, so that the page can show them again.
func (h *handler) add(c echo.Context) (url.Values, []problemdb.Outcome, error) {
	u, err := receive(c)
	defer u.discard()
	if err != nil {
		return u.fields, nil, err
	}
	outcomes, err := h.store(c, u)
	return u.fields, outcomes, err
}

func (h *handler) store(c echo.Context, u *upload) (_ []problemdb.Outcome, err error) {
	if len(u.zips) == 0 {
		return nil, errs.Errorf(errs.Invalid, "there is no package: choose a zip or a folder")
	}
	options := catalog.AddOptions{Prefix: u.fields.Get("prefix")}
	if options.TimeLimit, err = catalog.ParseTimeLimit(u.fields.Get("time_limit")); err != nil {
		return nil, err
	}
	if options.Hidden, err = strconv.ParseBool(cmp.Or(u.fields.Get("hidden"), "false")); err != nil {
		return nil, errs.Errorf(errs.Invalid, "hidden must be true or false")
	}
	ctx, release, err := h.memory.AcquireLong(c.Request().Context(), addingMemory)
	if err != nil {
		return nil, err
	}
	defer release()
	var sources []*load.Source
	for _, zip := range u.zips {
		source, err := load.OpenZip(zip.file.File, zip.name)
		if err != nil {
			return nil, err
		}
		defer source.Close()
		sources = append(sources, source)
	}
	return h.catalog.Add(ctx, httpx.Actor(c), options, sources...)
}
