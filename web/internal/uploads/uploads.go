// Package uploads takes inputs, from the upload form and through the API.
package uploads

import (
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

type handler struct {
	problems puzzle.Problems
	judge    *submission.Judge
}

// Routes returns the area's routes.
func Routes(problems puzzle.Problems, judge *submission.Judge) []httpx.Route {
	h := &handler{problems, judge}
	return []httpx.Route{
		httpx.Post("/submissions", httpx.Writer, httpx.Limited(httpx.Uploads, h.uploadForm)),
		httpx.Post("/api/v1/submissions", httpx.Writer, httpx.Limited(httpx.Uploads, h.apiUpload)),
	}
}
