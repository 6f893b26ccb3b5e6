package problems

import (
	"cmp"
	"net/http"
	"path"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/templates/problemview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// packagePage lists what the visitor may see of a package's tests and programs.
func (h *handler) packagePage(c echo.Context) error {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	p, err := h.catalog.Find(ctx, by, pathParam(c, "slug"))
	if err != nil {
		return err
	}
	pkg, _, err := h.catalog.OpenPackage(ctx, by, p.Slug)
	if err != nil {
		return err
	}
	return httpx.RenderSecret(c, http.StatusOK, problemview.PackagePage(p, pkg))
}

// packageFile sends one of the files that packagePage lists.
func (h *handler) packageFile(c echo.Context) error {
	ctx := c.Request().Context()
	pkg, files, err := h.catalog.OpenPackage(ctx, httpx.Actor(c), pathParam(c, "slug"))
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
