package problems

import (
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// pictureTypes are the only files that a browser may show rather than save.
var pictureTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp", ".svg": httpx.MIMESVG,
}

// filePolicy lets an SVG style itself. Opened on its own it runs no script,
// loads nothing, and does not count as a page of this site.
const filePolicy = "sandbox allow-downloads; default-src 'none'; style-src 'unsafe-inline'; img-src data:"

// publicFile sends a picture, a sample or an attachment.
func (h *handler) publicFile(c echo.Context) error {
	file, contents, err := h.catalog.OpenFile(c.Request().Context(), httpx.Actor(c), pathParam(c, "slug"), pathParam(c, "*"))
	if err != nil {
		return err
	}
	contentType, isPicture := pictureTypes[strings.ToLower(path.Ext(file.Path))]
	if !isPicture || strings.HasPrefix(file.Path, problemdb.AttachmentFolder) {
		contentType = echo.MIMEOctetStream
		httpx.OfferDownload(c, path.Base(file.Path))
	}
	header := c.Response().Header()
	header.Set("Content-Type", contentType)
	header.Set("Content-Security-Policy", filePolicy)
	header.Set("Cache-Control", "private, no-cache") // the problem may be hidden or changed
	header.Set("ETag", `"`+file.Hash+`"`)
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, contents)
	return nil
}
