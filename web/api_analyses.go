package web

import (
	"encoding/json"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// analysesPerPage is the most searches in one reply, and the default.
const analysesPerPage = 1000

// analysisJSON has a finding's fields once the search is done. Until then the
// best so far stands apart, so that it cannot pass for the result.
type analysisJSON struct {
	Case    int                 `json:"case,omitempty"`
	BoardID int64               `json:"board_id"`
	State   archive.SearchState `json:"state"`
	puzzle.Finding
	Progress puzzle.Finding `json:"progress,omitzero"`
	Error    string         `json:"error,omitempty"`
}

func analysisJSONOf(a archive.Analysis) analysisJSON {
	reply := analysisJSON{Case: a.Case, BoardID: a.BoardID, State: a.State, Error: a.Error}
	if a.State == archive.Done {
		reply.Finding = a.Finding
	} else {
		reply.Progress = a.Finding
	}
	return reply
}

type analysesJSON struct {
	Analyses []analysisJSON       `json:"analyses"`
	Counts   archive.SearchCounts `json:"counts"`
	Next     string               `json:"next"`
}

// apiAnalyses lists the searches of a submission's cases, after it has asked for
// them on POST, or cancelled them on DELETE.
func (s *server) apiAnalyses(c echo.Context) error {
	submission, err := s.submission(c)
	if err != nil {
		return err
	}
	after, limit, err := analysesPage(c)
	if err != nil {
		return err
	}
	ctx, status := c.Request().Context(), http.StatusOK
	switch c.Request().Method {
	case http.MethodPost:
		status, err = http.StatusAccepted, s.analyseAll(c, submission)
	case http.MethodDelete:
		err = s.cancelAll(c, submission)
	}
	if err != nil {
		return err
	}

	// The counts come first: when they say that none is pending, the list agrees.
	reply := analysesJSON{Analyses: []analysisJSON{}}
	if reply.Counts, err = s.archive.CountAnalyses(ctx, submission); err != nil {
		return err
	}
	analyses, err := s.archive.Analyses(ctx, submission, after, limit)
	if err != nil {
		return err
	}
	for _, a := range analyses {
		reply.Analyses = append(reply.Analyses, analysisJSONOf(a))
	}
	if n := len(analyses); n > 0 && analyses[n-1].Case < submission.Result.CaseCount {
		reply.Next = strconv.Itoa(analyses[n-1].Case)
	}
	return sendLive(c, status, reply)
}

func analysesPage(c echo.Context) (after, limit int, err error) {
	if after, err = queryNumber(c, "cursor", 0); err != nil {
		return 0, 0, err
	}
	if limit, err = queryNumber(c, "limit", analysesPerPage); err == nil && limit < 1 {
		err = archive.Errorf(archive.Invalid, "limit must be at least 1")
	}
	return after, min(limit, analysesPerPage), err
}

// apiAnalysis is apiAnalyses for one board, and the saved game that the query
// names.
func (s *server) apiAnalysis(c echo.Context) error {
	id, err := pathNumber(c, "id")
	if err != nil {
		return err
	}
	game, err := queryNumber(c, "game", 0)
	if err != nil {
		return err
	}
	ctx, status := c.Request().Context(), http.StatusOK
	switch c.Request().Method {
	case http.MethodPost:
		var board archive.Board
		if board, err = s.archive.Board(ctx, id); err == nil {
			status, err = http.StatusAccepted, s.analyser(c)(ctx, board, int64(game))
		}
	case http.MethodDelete:
		err = s.archive.CancelAnalysis(ctx, id, int64(game))
	}
	if err != nil {
		return err
	}
	analysis, err := s.archive.Analysis(ctx, id, int64(game))
	if err != nil {
		return err
	}
	return sendLive(c, status, analysisJSONOf(analysis))
}

// sendLive sends JSON that will soon be out of date.
func sendLive(c echo.Context, status int, reply any) error {
	body, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Cache-Control", "no-store")
	return send(c, status, echo.MIMEApplicationJSON, append(body, '\n'))
}
