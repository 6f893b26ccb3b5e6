// Package uploads takes inputs, from the upload form and through the API.
package uploads

import (
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

type handler struct {
	problems    puzzle.Problems
	submissions *submission.Submissions
}

// Routes returns the area's routes.
func Routes(problems puzzle.Problems, submissions *submission.Submissions) []httpx.Route {
	h := &handler{problems, submissions}
	return []httpx.Route{
		httpx.Post("/submissions", httpx.Writer, httpx.Limited(httpx.Uploads, h.uploadForm)),
		httpx.Get("/batches/:id", httpx.Writer, httpx.WithID(h.batchPage)),
		httpx.Post("/api/v1/submissions", httpx.Writer, httpx.Limited(httpx.Uploads, h.apiUpload)),
	}
}
