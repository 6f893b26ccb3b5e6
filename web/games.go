package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/templates"
)

// madeJSON tells a page's script what its form made.
type madeJSON struct {
	ID int64 `json:"id"`
}

func (s *server) saveGame(c echo.Context) error {
	work, err := s.readWork(c)
	if err != nil {
		return err
	}
	g, err := s.archive.SaveGame(c.Request().Context(), s.actor(c), work.board, work.fields.Get("submitter"), work.Moves)
	if err != nil {
		return err
	}
	s.rememberSubmitter(c, work.fields)
	return c.JSON(http.StatusCreated, madeJSON{g.ID})
}

func (s *server) eraseGame(c echo.Context) error {
	gameID, err := pathNumber(c, "game")
	if err != nil {
		return err
	}
	board, err := s.board(c)
	if err != nil {
		return err
	}
	if err := s.archive.EraseGame(c.Request().Context(), s.actor(c), board, gameID); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, templates.BoardAddress(board).String()+"#solutions")
}

func (s *server) recordsPage(c echo.Context) error {
	const pageSize = 25
	p, err := s.archive.Problem(c.Param("slug"))
	if err != nil {
		return err
	}
	before, err := queryNumber(c, "before", 0)
	if err != nil {
		return err
	}
	records, err := s.archive.Records(c.Request().Context(), p, int64(before), pageSize+1)
	if err != nil {
		return err
	}
	view := templates.Records{Problem: p.Describe(), Playable: s.samples[c.Param("slug")].isGame}
	if len(records) > pageSize {
		records = records[:pageSize]
		view.Older = records[pageSize-1].Game.ID
	}
	for _, record := range records {
		best, err := s.bestGame(c.Request().Context(), record.Board)
		if err != nil {
			return err
		}
		view.Rows = append(view.Rows, templates.Record{Record: record, Greedy: record.Board.Case.Judge(), Best: best})
	}
	return s.render(c, http.StatusOK, templates.RecordsPage(view))
}
