// Package uploads takes inputs, from the upload form and through the API.
package uploads

import (
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

type handler struct {
	archive *archive.Archive
}

// Routes returns the area's routes.
func Routes(a *archive.Archive) []httpx.Route {
	h := &handler{archive: a}
	return []httpx.Route{
		httpx.Post("/submissions", httpx.Writer, httpx.Limited(httpx.Uploads, h.uploadForm)),
		httpx.Post("/api/v1/submissions", httpx.Writer, httpx.Limited(httpx.Uploads, h.apiUpload)),
	}
}
