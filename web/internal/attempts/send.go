package attempts

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/templates/attemptview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// maxBody leaves room for a form to give back a source that is somewhat too long.
const maxBody = 4 * attempt.MaxSource

var errTooLarge = errs.Errorf(errs.TooLarge, "a source may have at most %s", ui.FileSize(attempt.MaxSource))

// FilledForm returns a form that holds an upload, ready to be changed and sent.
func FilledForm(attempts *attempt.Attempts, u attemptdb.Upload) attemptview.Form {
	extension := path.Ext(u.Name)
	f := attemptview.Form{
		Problem: u.Problem, Languages: attempts.Languages(),
		Name: strings.TrimSuffix(u.Name, extension), Language: u.Language, Source: attempt.Text(u.Source),
	}
	for _, l := range f.Languages {
		if f.Language == "" && slices.Contains(l.Extensions, extension) {
			f.Language = l.ID
		}
	}
	if strings.ContainsRune(f.Source, 0) {
		f.Source = "" // it is no text
	}
	return f
}

// Section returns the part of a problem's page that is about attempts: the form if
// the server runs programs, the figures, and the visitor's latest attempts.
func Section(c echo.Context, attempts *attempt.Attempts, p problemdb.Problem) (ui.Component, error) {
	ctx, by := c.Request().Context(), httpx.Actor(c)
	view := attemptview.Section{On: attempts.On(), Form: attemptview.Form{Problem: p.Slug, Languages: attempts.Languages()}}
	var err error
	if view.Figures, err = attempts.Figures(ctx, by, p.Slug); err != nil {
		return nil, err
	}
	const latest = 3
	page, err := attempts.List(ctx, by, attemptdb.Filter{Problem: p.Slug, OwnerID: by.ID}, paging.Request{Limit: latest})
	view.Latest = page.Rows
	return attemptview.ProblemSection(view), err
}

func isMultipart(c echo.Context) bool {
	return strings.HasPrefix(c.Request().Header.Get("Content-Type"), echo.MIMEMultipartForm)
}

// readForm reads an upload from a form's fields, or else the query's. The source
// is the form's one file, whatever its field is called, or else the text of "source".
func readForm(c echo.Context) (u attemptdb.Upload, err error) {
	r := c.Request()
	if r.ContentLength > maxBody {
		return u, errTooLarge
	}
	if err := r.ParseMultipartForm(maxBody); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return u, httpx.Unreadable(err)
	}
	u = attemptdb.Upload{Problem: r.FormValue("problem"), Name: r.FormValue("name"), Language: r.FormValue("language"), Source: []byte(r.PostFormValue("source"))}
	if !httpx.WantsJSON(r) {
		u.Source = bytes.ReplaceAll(u.Source, []byte("\r\n"), []byte("\n")) // the browser added those
	}
	if r.MultipartForm == nil || len(r.MultipartForm.File) == 0 {
		return u, nil
	}
	files := slices.Concat(slices.Collect(maps.Values(r.MultipartForm.File))...)
	if len(files) > 1 {
		return u, errs.Errorf(errs.Invalid, "an attempt is one file, and %d were sent", len(files))
	}
	file, err := files[0].Open()
	if err != nil {
		return u, err
	}
	defer file.Close()
	if path.Ext(u.Name) == "" {
		u.Name = files[0].Filename
	}
	u.Source, err = httpx.ReadAll(file, files[0].Size)
	return u, err
}

func (h *handler) sendForm(c echo.Context) error {
	u, err := readForm(c)
	u.UnlessRepeated = true
	var sent attemptdb.Attempt
	var repeated bool
	if err == nil {
		sent, repeated, err = h.attempts.Send(c.Request().Context(), httpx.Actor(c), u)
	}
	switch {
	case err != nil && u.Problem == "":
		return err
	case err != nil:
		f := FilledForm(h.attempts, u)
		var status int
		status, f.Error = httpx.FormStatus(c, err)
		return httpx.Render(c, status, attemptview.RefusedPage(h.title(c, u.Problem), f))
	case repeated && sent.State == attemptdb.Done: // or else it is what a double click wanted
		return c.Redirect(http.StatusSeeOther, ui.AttemptURL(sent.ID)+"?repeated=true")
	}
	return c.Redirect(http.StatusSeeOther, ui.AttemptURL(sent.ID))
}

// againForm sends an attempt's source once more, for someone who meant to repeat it.
func (h *handler) againForm(c echo.Context) error {
	a, source, err := h.source(c)
	if err != nil {
		return err
	}
	u := attemptdb.Upload{Problem: a.Problem, Name: a.Name, Source: source, Key: fmt.Sprint("again ", a.ID)}
	if a, _, err = h.attempts.Send(c.Request().Context(), httpx.Actor(c), u); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, ui.AttemptURL(a.ID))
}

func (h *handler) apiSend(c echo.Context) (err error) {
	r := c.Request()
	u := attemptdb.Upload{Problem: c.QueryParam("problem"), Name: c.QueryParam("name"), Language: c.QueryParam("language")}
	switch {
	case isMultipart(c):
		u, err = readForm(c)
	case r.ContentLength > maxBody:
		err = errTooLarge
	default:
		u.Source, err = httpx.ReadAll(r.Body, r.ContentLength)
	}
	if err != nil {
		return err
	}
	u.Key = r.Header.Get("Idempotency-Key")
	sent, _, err := h.attempts.Send(r.Context(), httpx.Actor(c), u)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Location", "/api/v1"+ui.AttemptURL(sent.ID))
	return h.sendDetails(c, http.StatusAccepted, sent.ID)
}

func (h *handler) sendDetails(c echo.Context, status int, id int64) error {
	d, err := h.attempts.Details(c.Request().Context(), httpx.Actor(c), id)
	if err != nil {
		return err
	}
	return httpx.SendLive(c, status, api.DetailsOf(d))
}
