package contests

import (
	"context"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/assignment/contest"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/store/contestdb"
	"github.com/contestarchive/contest-archive/templates/contestview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/problems"
)

func (h *handler) importPage(c echo.Context) error {
	return httpx.Render(c, http.StatusOK, contestview.ImportPage(contestview.Import{}))
}

func (h *handler) importForm(c echo.Context) error {
	fields, done, err := h.importFiles(c)
	status, message := httpx.FormStatus(c, err)
	return httpx.Render(c, status, contestview.ImportPage(contestview.Import{Typed: fields, Error: message, Done: done, Summary: catalog.Summarise(done.Packages)}))
}

func (h *handler) apiImport(c echo.Context) error {
	_, done, err := h.importFiles(c)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, api.ImportedContestOf(done))
}

func (h *handler) importFiles(c echo.Context) (fields url.Values, done contestdb.Import, err error) {
	fields, err = problems.Receive(c, h.memory, func(ctx context.Context, files []problems.File, options catalog.AddOptions) (err error) {
		var u contest.Upload
		defer u.Close()
		for _, f := range files {
			if err := u.AddFile(f.Name, f.Contents.File); err != nil {
				return err
			}
		}
		done, err = h.contests.Import(ctx, httpx.Actor(c), &u, options)
		return err
	})
	return fields, done, err
}
