package httpx

import (
	"bytes"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"strconv"

	"github.com/klauspost/compress/gzhttp"
	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/store/accountdb"
	"github.com/contestarchive/contest-archive/templates/ui"
)

// Render draws a page in full before it sends any of it, so that a failure gives
// an error page and not half of one.
func Render(c echo.Context, status int, page ui.Component) error {
	v := visitorOf(c)
	shell := ui.Shell{
		Static: v.server.Static, Nav: v.server.Nav, Path: c.Request().URL.Path, Zone: ReaderZone(c),
		Actor:       accountdb.User{ID: v.actor.ID, Name: v.actor.Name, Admin: v.actor.Admin},
		HasAccounts: v.mode == withAccounts, Return: returnURL(c), Stamp: cookie(c, pagesCookie),
	}
	if v.server.Unread != nil {
		unread, _ := v.server.Unread(c.Request().Context(), v.actor) // an error page must still be drawn
		shell.Unread = len(unread)
	}
	if v.server.Banners != nil {
		shell.Banners, _ = v.server.Banners(c.Request().Context(), v.actor) // likewise
	}
	var body bytes.Buffer
	if err := page.Render(ui.WithShell(c.Request().Context(), shell), &body); err != nil {
		return err
	}
	c.Response().Header().Set("Cache-Control", "private, no-cache")
	return Send(c, status, echo.MIMETextHTMLCharsetUTF8, body.Bytes())
}

// MIMESVG is the content type of an SVG picture.
const MIMESVG = "image/svg+xml"

// compressed leaves alone a reply that fits in one packet. The options are valid.
var compressed, _ = gzhttp.NewWrapper(gzhttp.MinSize(1400), gzhttp.EnableZstd(false))

// Send writes a text, compressed if that is worth it and the client agrees.
func Send(c echo.Context, status int, contentType string, body []byte) (err error) {
	compressed(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(status)
		_, err = w.Write(body)
	}))(c.Response(), c.Request())
	return err
}

// OfferDownload marks the reply as a file to save under a name.
func OfferDownload(c echo.Context, name string) {
	c.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// RenderSecret draws a page that no cache may keep, not even the browser's own.
func RenderSecret(c echo.Context, status int, page ui.Component) error {
	if status == http.StatusUnauthorized {
		c.Response().Header().Set("WWW-Authenticate", "Bearer")
	}
	c.Response().Before(func() { c.Response().Header().Set("Cache-Control", "no-store") })
	return Render(c, status, page)
}

// SendLive sends JSON that will soon be out of date.
func SendLive(c echo.Context, status int, reply any) error {
	body, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Cache-Control", "no-store")
	return Send(c, status, echo.MIMEApplicationJSON, append(body, '\n'))
}

// SendFile sends uploaded bytes as a download, which no browser will run.
func SendFile(c echo.Context, name string, size int64, file io.Reader) error {
	OfferDownload(c, name)
	c.Response().Header().Set("Content-Length", strconv.FormatInt(size, 10))
	return c.Stream(http.StatusOK, echo.MIMEOctetStream, file)
}
