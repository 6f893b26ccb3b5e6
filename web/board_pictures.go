package web

import (
	"bytes"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/picture"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates"
)

const mimeSVG = "image/svg+xml"

var errNoPicture = archive.Errorf(archive.NotFound, "this case has no picture")

func (s *server) thumbnail(c echo.Context) error {
	view, err := s.subject(c)
	if err != nil {
		return err
	}
	drawer, ok := view.Board.Case.(puzzle.Drawer)
	if !ok {
		return errNoPicture
	}
	c.Response().Header().Set("Cache-Control", "private, max-age=300")
	return send(c, http.StatusOK, mimeSVG, picture.Thumbnail(drawer.Draw()))
}

// boardSVG gives the board as the page with the same query shows it.
func (s *server) boardSVG(c echo.Context) error {
	view, err := s.caseView(c)
	if err != nil {
		return err
	}
	if view.Picture.Width == 0 {
		return errNoPicture
	}
	offerDownload(c, pictureName(view)+".svg")
	return send(c, http.StatusOK, mimeSVG, view.Scene().File())
}

func (s *server) replayGIF(c echo.Context) error {
	view, err := s.caseView(c)
	switch {
	case err != nil:
		return err
	case view.Game == nil:
		return archive.Errorf(archive.NotFound, "this case is not a game, so it has no animation")
	case view.Game.Check.Error != "":
		return archive.Errorf(archive.Invalid, "%s", view.Game.Check.Error)
	}
	var file bytes.Buffer
	if err := picture.GIF(&file, view.Picture, view.Game.Replay); err != nil {
		return err
	}
	offerDownload(c, pictureName(view)+".gif")
	return c.Blob(http.StatusOK, "image/gif", file.Bytes())
}

func pictureName(view templates.Case) string {
	slug := view.Board.Problem.Describe().Slug
	if view.Submission == nil {
		return fmt.Sprintf("%s-board-%d", slug, view.Board.ID)
	}
	return fmt.Sprintf("%s-%d-case-%d", slug, view.Submission.ID, view.Number)
}
