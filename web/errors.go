package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates"
)

var statusOfKind = map[archive.Kind]int{
	archive.Invalid:         http.StatusBadRequest,
	archive.NotFound:        http.StatusNotFound,
	archive.TooLarge:        http.StatusRequestEntityTooLarge,
	archive.Unauthenticated: http.StatusUnauthorized,
	archive.Forbidden:       http.StatusForbidden,
	archive.Conflict:        http.StatusConflict,
	archive.Busy:            http.StatusTooManyRequests,
	archive.Full:            http.StatusInsufficientStorage,
}

// statusClientGone is nginx's status for a client that did not wait. Only the
// log sees it.
const statusClientGone = 499

// explain turns any error into a status and a message for whoever asked.
func explain(err error) (status int, message string) {
	if e, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge, fmt.Sprintf("the upload is past the limit of %d MiB", min(e.Limit, puzzle.MaxBytes)>>20)
	}
	switch kind := archive.KindOf(err); {
	case kind == archive.Full:
		return statusOfKind[kind], "the server's disk is full, so this was not stored; keep it, and try again when there is room"
	case kind != archive.Internal:
		return statusOfKind[kind], strings.ReplaceAll(err.Error(), "\n", "; ")
	case errors.Is(err, errUnhealthy):
		return http.StatusServiceUnavailable, errUnhealthy.Error()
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
func (s *server) fail(err error, c echo.Context) {
	status, message := s.report(c, err)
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
	if wantsJSON(c.Request()) {
		body, _ := json.Marshal(api.Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: message})
		_ = c.Blob(status, "application/problem+json", append(body, '\n'))
	} else {
		_ = s.render(c, status, templates.ErrorPage(status, message))
	}
}

// report explains an error, and logs it if it is the server's own.
func (s *server) report(c echo.Context, err error) (status int, message string) {
	status, message = explain(err)
	if status >= http.StatusInternalServerError {
		s.log.ErrorContext(c.Request().Context(), "request failed", "id", visitorOf(c).requestID, "route", c.Path(), "error", err)
	}
	return status, message
}

func wantsJSON(r *http.Request) bool {
	if r.URL.Path == "/api/v1/export" && strings.HasPrefix(r.Header.Get("Accept"), "text/html") {
		return false // a person followed the history's link
	}
	return strings.HasPrefix(r.URL.Path, "/api/") || r.URL.Path == "/healthz" ||
		strings.HasPrefix(r.Header.Get("Accept"), "application/json")
}
