package problems

import (
	"cmp"
	"net/http"
	"path"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/templates/problemview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) hideForm(c echo.Context) error {
	p, err := h.catalog.SetHidden(c.Request().Context(), httpx.Actor(c), pathParam(c, "slug"), c.FormValue("hidden") != "false")
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, ui.ProblemURL(p.Slug))
}

func (h *handler) apiHide(hidden bool) echo.HandlerFunc {
	return func(c echo.Context) error {
		p, err := h.catalog.SetHidden(c.Request().Context(), httpx.Actor(c), pathParam(c, "slug"), hidden)
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, api.ListedProblemOf(p))
	}
}

// packagePage lists what is secret in a package, and what was left out of it.
func (h *handler) packagePage(c echo.Context) error {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	p, err := h.catalog.Find(ctx, by, pathParam(c, "slug"))
	if err != nil {
		return err
	}
	pkg, _, err := h.catalog.Package(ctx, by, p.Slug, p.Version)
	if err != nil {
		return err
	}
	return httpx.RenderSecret(c, http.StatusOK, problemview.PackagePage(p, pkg))
}

// packageFile sends any file of a package's newest version.
func (h *handler) packageFile(c echo.Context) error {
	ctx := c.Request().Context()
	pkg, files, err := h.catalog.Package(ctx, httpx.Actor(c), pathParam(c, "slug"), 0)
	if err != nil {
		return err
	}
	for _, file := range pkg.Files() {
		if file.Hash != c.Param("hash") {
			continue
		}
		contents, err := files.Open(ctx, file)
		if err != nil {
			return err
		}
		defer contents.Close()
		c.Response().Header().Set("Cache-Control", "no-store")
		return httpx.SendFile(c, path.Base(cmp.Or(c.QueryParam("name"), file.Path)), file.Size, contents)
	}
	return errs.Errorf(errs.NotFound, "the newest version of %s has no such file", pkg.Slug)
}
