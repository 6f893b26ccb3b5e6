package problems

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/problemdb"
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

func (h *handler) openTestsForm(c echo.Context) error {
	p, err := h.catalog.SetTestsOpen(c.Request().Context(), httpx.Actor(c), pathParam(c, "slug"), c.FormValue("open") == "true")
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, ui.ProblemURL(p.Slug)+"#admin")
}

func (h *handler) apiOpenTests(open bool) echo.HandlerFunc {
	return func(c echo.Context) error {
		p, err := h.catalog.SetTestsOpen(c.Request().Context(), httpx.Actor(c), pathParam(c, "slug"), open)
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, api.OpenTests{Slug: p.Slug, Open: open})
	}
}

func (h *handler) editorialPage(c echo.Context) error { return h.showEditorial(c, nil) }

func (h *handler) editorialForm(c echo.Context) error {
	p, err := h.catalog.SetEditorial(c.Request().Context(), httpx.Actor(c), pathParam(c, "slug"), c.FormValue("replaces"), c.FormValue("editorial"))
	if err != nil {
		return h.showEditorial(c, err)
	}
	return c.Redirect(http.StatusSeeOther, ui.ProblemURL(p.Slug)+"#editorial")
}

// showEditorial draws the form with the stored text, or after a refusal with what was typed.
func (h *handler) showEditorial(c echo.Context, refusal error) error {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	p, err := h.catalog.Find(ctx, by, pathParam(c, "slug"))
	if err != nil {
		return err
	}
	settings, err := h.catalog.Settings(ctx, by, p)
	if err != nil {
		return err
	}
	form := problemview.EditorialForm{Text: settings.Editorial, Replaces: problemdb.EditorialDigest(settings.Editorial)}
	if errs.KindOf(refusal) == errs.Conflict { // now that they have seen the newer one, they may insist
		form.Text, form.Newer = c.FormValue("editorial"), settings.Editorial
	} else if refusal != nil {
		form.Text, form.Replaces = c.FormValue("editorial"), c.FormValue("replaces")
	}
	var status int
	status, form.Error = httpx.FormStatus(c, refusal)
	return httpx.Render(c, status, problemview.EditorialPage(p, form))
}
