// Package stress serves hunts: the form that takes samples and two programs, a hunt's
// page, and their part of the API.
package stress

import (
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/huntdb"
	"github.com/contestarchive/contest-archive/templates/huntview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

type handler struct {
	attempts *attempt.Attempts
	hunts    *attempt.Hunts
}

// Routes returns the area's routes.
func Routes(attempts *attempt.Attempts) []httpx.Route {
	h := &handler{attempts, attempts.Hunts}
	return []httpx.Route{
		httpx.Get("/stress", httpx.Reader, h.startPage),
		httpx.Post("/stress", httpx.Writer, httpx.Limited(httpx.Attempts, h.sendForm)),
		httpx.Get("/stress/:id", httpx.Writer, h.huntPage),
		httpx.Get("/stress/:id/result", httpx.Writer, h.resultPart),
		httpx.Post("/stress/:id/erase", httpx.Writer, h.eraseForm),

		httpx.Post("/api/v1/hunts", httpx.Writer, httpx.Limited(httpx.Attempts, h.apiSend)),
		httpx.Get("/api/v1/hunts/:id", httpx.Writer, h.apiHunt),
		httpx.Delete("/api/v1/hunts/:id", httpx.Writer, h.apiErase),
	}
}

func (h *handler) startPage(c echo.Context) error {
	const pageSize = 10
	view := huntview.Start{On: h.attempts.On(), Form: h.formOf(huntdb.Request{}), Cursor: c.QueryParam("cursor")}
	if c.QueryParam("example") != "" {
		view.Form = h.formOf(example)
	}
	request, err := httpx.Paging(c, pageSize, pageSize)
	if err != nil {
		return err
	}
	page, err := h.hunts.List(c.Request().Context(), httpx.Actor(c), request)
	if err != nil {
		return err
	}
	view.Hunts, view.Next = page.Rows, page.Next
	return httpx.Render(c, http.StatusOK, huntview.StartPage(view))
}

func (h *handler) sendForm(c echo.Context) error {
	r, err := readRequest(c)
	var id int64
	if err == nil {
		id, err = h.hunts.Send(c.Request().Context(), httpx.Actor(c), r)
	}
	if err == nil {
		return c.Redirect(http.StatusSeeOther, huntview.URL(id))
	}
	f := h.formOf(r)
	f.Rules, f.Learnt, f.Tolerance = c.FormValue("rules"), c.FormValue("learnt"), c.FormValue("tolerance")
	var status int
	status, f.Error = httpx.FormStatus(c, err)
	return httpx.Render(c, status, huntview.RefusedPage(f))
}

func (h *handler) huntPage(c echo.Context) error {
	view, err := h.pageView(c)
	if err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, huntview.HuntPage(view))
}

// resultPart is what the page's script asks for until the hunt is done.
func (h *handler) resultPart(c echo.Context) error {
	view, err := h.pageView(c)
	if err != nil {
		return err
	}
	return httpx.RenderSecret(c, http.StatusOK, huntview.LiveParts(view))
}

func (h *handler) pageView(c echo.Context) (v huntview.Page, err error) {
	if v.Details, err = h.details(c); err != nil || v.State != attemptdb.Done {
		return v, err
	}
	r, err := h.hunts.Request(c.Request().Context(), httpx.Actor(c), v.ID)
	if v.On, v.Form = h.attempts.On(), h.formOf(r); r.Rules == nil {
		v.Form.Rules, v.Form.Learnt = v.Rules, v.Rules
	}
	return v, err
}

func (h *handler) details(c echo.Context) (huntdb.Details, error) {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return huntdb.Details{}, err
	}
	return h.hunts.Details(c.Request().Context(), httpx.Actor(c), id)
}

func (h *handler) erase(c echo.Context) error {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return err
	}
	return h.hunts.Erase(c.Request().Context(), httpx.Actor(c), id)
}

func (h *handler) eraseForm(c echo.Context) error {
	return httpx.RedirectAfterErase(c, h.erase(c), "/stress")
}

func (h *handler) apiErase(c echo.Context) error {
	if err := h.erase(c); err != nil {
		return err
	}
	return httpx.SendLive(c, http.StatusOK, map[string]bool{"erased": true})
}

func (h *handler) apiHunt(c echo.Context) error {
	d, err := h.details(c)
	if err != nil {
		return err
	}
	return httpx.SendLive(c, http.StatusOK, api.HuntOf(d))
}

func (h *handler) apiSend(c echo.Context) error {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	r, err := readRequest(c)
	if err != nil {
		return err
	}
	id, err := h.hunts.Send(ctx, by, r)
	if err != nil {
		return err
	}
	d, err := h.hunts.Details(ctx, by, id)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Location", fmt.Sprint("/api/v1/hunts/", id))
	return httpx.SendLive(c, http.StatusAccepted, api.HuntOf(d))
}
