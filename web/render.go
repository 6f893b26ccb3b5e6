package web

import (
	"bytes"
	"compress/gzip"
	"errors"
	"mime"
	"net/http"
	"strings"
	"sync"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/templates"
)

// render draws a page in full before it sends any of it, so that a failure gives
// an error page and not half of one.
func (s *server) render(c echo.Context, status int, page templ.Component) error {
	v := visitorOf(c)
	shell := templates.Shell{
		Static: s.assets.root, Nav: s.nav, Path: c.Request().URL.Path, Zone: readerZone(c),
		Actor: v.actor, HasAccounts: v.mode == withAccounts, Return: returnURL(c),
	}
	var body bytes.Buffer
	if err := page.Render(templates.WithShell(c.Request().Context(), shell), &body); err != nil {
		return err
	}
	c.Response().Header().Set("Cache-Control", "private, no-cache")
	return send(c, status, echo.MIMETextHTMLCharsetUTF8, body.Bytes())
}

var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	return w
}}

// send writes a text, compressed if that is worth it and the client agrees.
func send(c echo.Context, status int, contentType string, body []byte) error {
	c.Response().Header().Add("Vary", "Accept-Encoding")
	if len(body) < 1400 || !acceptsGzip(c.Request()) {
		return c.Blob(status, contentType, body)
	}
	w := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	packed, err := compress(w, body)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Content-Encoding", "gzip")
	return c.Blob(status, contentType, packed)
}

func compress(w *gzip.Writer, text []byte) ([]byte, error) {
	var packed bytes.Buffer
	w.Reset(&packed)
	_, err := w.Write(text)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

func acceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		name, weight, weighted := strings.Cut(strings.ReplaceAll(coding, " ", ""), ";q=")
		if name == "gzip" {
			return !weighted || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}

// offerDownload marks the reply as a file to save under a name.
func offerDownload(c echo.Context, name string) {
	c.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}
