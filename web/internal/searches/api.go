package searches

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/searchdb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// searchesPerPage is the most searches in one reply, and the default.
const searchesPerPage = 1000

// searchJSON has the result's fields once the search is done. Until then the best
// so far is under "progress", so that no client takes it for the result.
type searchJSON struct {
	Case    int            `json:"case,omitempty"`
	BoardID int64          `json:"board_id"`
	State   searchdb.State `json:"state"`
	puzzle.Finding
	Progress puzzle.Finding `json:"progress,omitzero"`
	Error    string         `json:"error,omitempty"`
}

func searchJSONOf(s searchdb.Search) searchJSON {
	reply := searchJSON{Case: s.Case, BoardID: s.BoardID, State: s.State, Error: s.Error}
	if s.State == searchdb.Done {
		reply.Finding = s.Finding
	} else {
		reply.Progress = s.Finding
	}
	return reply
}

type searchesJSON struct {
	Searches []searchJSON    `json:"analyses"`
	Counts   searchdb.Counts `json:"counts"`
	Next     string          `json:"next"`
}

// apiCaseSearches lists the searches of a submission's cases, after it has asked for
// them on POST, or cancelled them on DELETE.
func (h *handler) apiCaseSearches(c echo.Context, sub submissiondb.Submission) error {
	request, err := httpx.Paging(c, searchesPerPage, searchesPerPage)
	if err == nil {
		_, err = paging.After(request, 0) // a request that is refused must change nothing
	}
	if err != nil {
		return err
	}
	ctx, status := c.Request().Context(), http.StatusOK
	switch c.Request().Method {
	case http.MethodPost:
		status, err = http.StatusAccepted, h.startAll(c, sub)
	case http.MethodDelete:
		err = h.searches.CancelAll(ctx, sub)
	}
	if err != nil {
		return err
	}

	// The counts come first: when they say that none is pending, the list agrees.
	counts, err := h.searches.CountCases(ctx, sub)
	if err != nil {
		return err
	}
	page, err := paging.Read(request, 0, func(s searchdb.Search) int { return s.Case }, func(after, limit int) ([]searchdb.Search, error) {
		return h.searches.OfCases(ctx, sub, after, limit)
	})
	if err != nil {
		return err
	}
	return httpx.SendLive(c, status, searchesJSON{api.ListOf(page.Rows, searchJSONOf), counts, page.Next})
}

// apiBoardSearch is apiCaseSearches for one board, and the saved game that the query
// names.
func (h *handler) apiBoardSearch(c echo.Context, id int64) error {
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
		err = h.searches.Cancel(ctx, id, int64(game))
	}
	if err != nil {
		return err
	}
	found, err := h.searches.Search(ctx, id, int64(game))
	if err != nil {
		return err
	}
	return httpx.SendLive(c, status, searchJSONOf(found))
}
