package searches

import (
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/submissions"
)

// searchesPerPage is the most searches in one reply, and the default.
const searchesPerPage = 1000

// searchJSON has the result's fields once the search is done. Until then the best
// so far is under "progress", so that no client takes it for the result.
type searchJSON struct {
	Case    int          `json:"case,omitempty"`
	BoardID int64        `json:"board_id"`
	State   search.State `json:"state"`
	puzzle.Finding
	Progress puzzle.Finding `json:"progress,omitzero"`
	Error    string         `json:"error,omitempty"`
}

func searchJSONOf(a search.Search) searchJSON {
	reply := searchJSON{Case: a.Case, BoardID: a.BoardID, State: a.State, Error: a.Error}
	if a.State == search.Done {
		reply.Finding = a.Finding
	} else {
		reply.Progress = a.Finding
	}
	return reply
}

type searchesJSON struct {
	Searches []searchJSON  `json:"analyses"`
	Counts   search.Counts `json:"counts"`
	Next     string        `json:"next"`
}

// apiCaseSearches lists the searches of a submission's cases, after it has asked for
// them on POST, or cancelled them on DELETE.
func (h *handler) apiCaseSearches(c echo.Context) error {
	sub, err := submissions.Find(c, h.submissions)
	if err != nil {
		return err
	}
	after, limit, err := pageOfSearches(c)
	if err != nil {
		return err
	}
	ctx, status := c.Request().Context(), http.StatusOK
	switch c.Request().Method {
	case http.MethodPost:
		status, err = http.StatusAccepted, h.startAll(c, sub)
	case http.MethodDelete:
		err = h.cancelAll(c, sub)
	}
	if err != nil {
		return err
	}

	// The counts come first: when they say that none is pending, the list agrees.
	reply := searchesJSON{Searches: []searchJSON{}}
	if reply.Counts, err = h.searches.CountAnalyses(ctx, sub); err != nil {
		return err
	}
	found, err := h.searches.Analyses(ctx, sub, after, limit)
	if err != nil {
		return err
	}
	for _, a := range found {
		reply.Searches = append(reply.Searches, searchJSONOf(a))
	}
	if n := len(found); n > 0 && found[n-1].Case < sub.Result.CaseCount {
		reply.Next = strconv.Itoa(found[n-1].Case)
	}
	return httpx.SendLive(c, status, reply)
}

func pageOfSearches(c echo.Context) (after, limit int, err error) {
	if after, err = httpx.QueryNumber(c, "cursor", 0); err != nil {
		return 0, 0, err
	}
	if limit, err = httpx.QueryNumber(c, "limit", searchesPerPage); err == nil && limit < 1 {
		err = errs.Errorf(errs.Invalid, "limit must be at least 1")
	}
	return after, min(limit, searchesPerPage), err
}

// apiBoardSearch is apiCaseSearches for one board, and the saved game that the query
// names.
func (h *handler) apiBoardSearch(c echo.Context) error {
	id, err := httpx.PathNumber(c, "id")
	if err != nil {
		return err
	}
	game, err := httpx.QueryNumber(c, "game", 0)
	if err != nil {
		return err
	}
	ctx, status := c.Request().Context(), http.StatusOK
	switch c.Request().Method {
	case http.MethodPost:
		var b board.Board
		if b, err = h.boards.Board(ctx, id); err == nil {
			status, err = http.StatusAccepted, Starter(c, h.searches)(ctx, b, int64(game))
		}
	case http.MethodDelete:
		err = h.searches.CancelAnalysis(ctx, id, int64(game))
	}
	if err != nil {
		return err
	}
	found, err := h.searches.Analysis(ctx, id, int64(game))
	if err != nil {
		return err
	}
	return httpx.SendLive(c, status, searchJSONOf(found))
}
