package httpx

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/formdb"
)

// A form that holds ui.SendOnce takes effect once. That component puts a random
// key in the form each time it is drawn. When the same key comes again with the
// same fields and files, after a double click, a reload or Back, it gets the first
// reply again. A form that was changed meanwhile is a new one.
//
// If the handler answers with a page, the browser is sent on to an address that
// shows that page, so that a reload or Back sends nothing.

const repliesPath = "/sent/"

// once returns a handler to call in the place of next, when the body has arrived.
func (s *server) once(c echo.Context, next echo.HandlerFunc) echo.HandlerFunc {
	if strings.HasPrefix(c.Path(), "/api/") {
		return next
	}
	// The server keeps its own request, to finish with the connection's body.
	r := c.Request().WithContext(c.Request().Context())
	form := newFingerprint(r)
	r.Body = form
	c.SetRequest(r)
	return func(c echo.Context) error {
		if !form.hasKey {
			return next(c)
		}
		sender := senderOf(c)
		key := form.sum(sender)
		visitorOf(c).formKey = key
		c.SetRequest(c.Request().WithContext(formdb.WithKey(c.Request().Context(), key)))
		for {
			first, isNew := s.replies.claim(key, sender)
			if isNew {
				return s.answerFirst(c, first, next)
			}
			select {
			case <-first.done:
				if !first.keptAt.IsZero() {
					return sendReply(c, first)
				}
			case <-c.Request().Context().Done():
				return c.Request().Context().Err()
			}
		}
	}
}

// FormKey returns a key that is the same for each sending of one form with
// ui.SendOnce, and is empty for any other request. A use case that stores it is
// safe from a second sending even after the server has restarted.
func FormKey(c echo.Context) string { return visitorOf(c).formKey }

// senderOf names whose replies a request may see. It changes with the session, and
// with [ForgetPages].
func senderOf(c echo.Context) string {
	return fmt.Sprint(Credential(c).ID, " ", cookie(c, pagesCookie))
}

// answerFirst runs a form's handler, and sends what it answers.
func (s *server) answerFirst(c echo.Context, r *reply, next echo.HandlerFunc) error {
	if err := s.record(c, r, next); err != nil {
		maps.Copy(c.Response().Header(), r.header) // such as Retry-After
		return err
	}
	return sendReply(c, r)
}

func (s *server) record(c echo.Context, r *reply, next echo.HandlerFunc) error {
	request, response, accepted := c.Request(), c.Response(), false
	defer func() { // also after a panic
		c.SetRequest(request)
		c.SetResponse(response)
		s.replies.finish(r, accepted)
	}()
	// A second click breaks off the first request, whose work must not stop half way.
	steady := request.Clone(context.WithoutCancel(request.Context()))
	steady.Header.Del("Accept-Encoding")
	c.SetRequest(steady)
	c.SetResponse(echo.NewResponse(r, c.Echo()))
	err := next(c)
	accepted = err == nil && r.status < http.StatusBadRequest
	return err
}

func (r *reply) isPage() bool {
	return r.status == http.StatusOK && strings.HasPrefix(r.header.Get("Content-Type"), echo.MIMETextHTML)
}

func sendReply(c echo.Context, r *reply) error {
	maps.Copy(c.Response().Header(), r.header.Clone())
	if r.isPage() {
		return c.Redirect(http.StatusSeeOther, repliesPath+r.key)
	} else if r.body.Len() == 0 {
		return c.NoContent(r.status)
	}
	return Send(c, r.status, r.header.Get("Content-Type"), r.body.Bytes())
}

// replyPage shows the page that a form led to.
func (s *server) replyPage(c echo.Context) error {
	r := s.replies.find(c.Param("secret"), senderOf(c))
	if r == nil || !r.isPage() {
		return errs.Errorf(errs.NotFound, "this page showed the result of a form, and is no longer kept; what the form did still stands")
	}
	c.Response().Header().Set("Cache-Control", r.header.Get("Cache-Control"))
	return Send(c, r.status, echo.MIMETextHTMLCharsetUTF8, r.body.Bytes())
}
