package httpx

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates/ui"
)

var statusOfKind = map[errs.Kind]int{
	errs.Invalid:         http.StatusBadRequest,
	errs.NotFound:        http.StatusNotFound,
	errs.TooLarge:        http.StatusRequestEntityTooLarge,
	errs.Unauthenticated: http.StatusUnauthorized,
	errs.Forbidden:       http.StatusForbidden,
	errs.Conflict:        http.StatusConflict,
	errs.Busy:            http.StatusTooManyRequests,
	errs.Unavailable:     http.StatusServiceUnavailable,
	errs.Full:            http.StatusInsufficientStorage,
}

// statusClientGone is nginx's status for a client that did not wait. Only the
// log sees it.
const statusClientGone = 499

// Explain turns any error into a status and a message for whoever asked.
func Explain(err error) (status int, message string) {
	if e, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge, fmt.Sprintf("the upload is past the limit of %d MiB", min(e.Limit, puzzle.MaxBytes)>>20)
	}
	switch kind := errs.KindOf(err); {
	case kind == errs.Full:
		return statusOfKind[kind], "the server's disk is full, so this was not stored; keep it, and try again when there is room"
	case kind != errs.Internal:
		return statusOfKind[kind], strings.ReplaceAll(err.Error(), "\n", "; ")
	case errors.Is(err, ErrUnhealthy):
		return http.StatusServiceUnavailable, ErrUnhealthy.Error()
	case errors.Is(err, echo.ErrNotFound):
		return http.StatusNotFound, "there is nothing at this address"
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return http.StatusMethodNotAllowed, "this address does not take that method"
	case errors.Is(err, context.Canceled):
		return statusClientGone, "the request was cancelled"
	}
	return http.StatusInternalServerError, "something went wrong in the archive; the server's log has the cause"
}

// fail answers a request whose handler returned an error.
func fail(err error, c echo.Context) {
	status, message := Report(c, err)
	if c.Response().Committed {
		// Part of a download is out. Break the connection, so that the part
		// cannot pass for the whole.
		panic(http.ErrAbortHandler)
	}
	for _, name := range []string{"Content-Type", "Content-Disposition", "Content-Length", "Cache-Control", "ETag"} {
		c.Response().Header().Del(name)
	}
	if status == http.StatusUnauthorized {
		c.Response().Header().Set("WWW-Authenticate", "Bearer")
	}
	// If the reply cannot be sent, there is no one left to tell.
	if WantsJSON(c.Request()) {
		body, _ := json.Marshal(api.Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: message})
		_ = c.Blob(status, "application/problem+json", append(body, '\n'))
	} else {
		if status == http.StatusMethodNotAllowed && c.Request().Method == http.MethodGet {
			message = "this page was the reply to a form, so it cannot be loaded again: go back to the form"
		}
		_ = Render(c, status, ui.ErrorPage(status, message))
	}
}

// Report explains an error, and logs it if it is the server's own.
func Report(c echo.Context, err error) (status int, message string) {
	status, message = Explain(err)
	if status >= http.StatusInternalServerError && errs.KindOf(err) != errs.Unavailable {
		visitorOf(c).server.Log.ErrorContext(c.Request().Context(), "request failed", "id", visitorOf(c).requestID, "route", c.Path(), "error", err)
	}
	return status, message
}

// WantsJSON reports whether a request came from a program, not for a page.
func WantsJSON(r *http.Request) bool {
	// Pages link to files under /api. Some libraries ask for HTML by default, but
	// only a browser that follows a link asks for XHTML as well.
	if accept := r.Header.Get("Accept"); r.Method == http.MethodGet && strings.HasPrefix(accept, "text/html") &&
		(r.URL.Path == "/api/v1/export" || strings.Contains(accept, "application/xhtml+xml")) {
		return false
	}
	return strings.HasPrefix(r.URL.Path, "/api/") || r.URL.Path == "/healthz" ||
		strings.HasPrefix(r.Header.Get("Accept"), "application/json")
}

// FormStatus returns the status of a page that follows a form, and why the form
// was refused, if it was.
func FormStatus(c echo.Context, refusal error) (status int, message string) {
	if refusal == nil {
		return http.StatusOK, ""
	}
	return Report(c, refusal)
}

// ErrUnhealthy is answered with status 503.
var ErrUnhealthy = errors.New("the database cannot be read")
