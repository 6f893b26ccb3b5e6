package boards

import (
	"bytes"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/picture"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates/boardview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

var errNoPicture = errs.Errorf(errs.NotFound, "this case has no picture")

func (h *handler) thumbnail(c echo.Context, s subject) error {
	if err := reserveThumbnail(c, s.judgement); err != nil {
		return err
	}
	drawer, ok := s.board.Case.(puzzle.Drawer)
	if !ok {
		return errNoPicture
	}
	c.Response().Header().Set("Cache-Control", "private, max-age=300")
	return httpx.Send(c, http.StatusOK, httpx.MIMESVG, picture.Thumbnail(drawer.Draw()))
}

// boardSVG gives the board as the page with the same query shows it.
func (h *handler) boardSVG(c echo.Context, view boardview.Case) error {
	if view.Picture.Width == 0 {
		return errNoPicture
	}
	httpx.OfferDownload(c, pictureName(view)+".svg")
	return httpx.Send(c, http.StatusOK, httpx.MIMESVG, view.Scene().File())
}

func (h *handler) replayGIF(c echo.Context, view boardview.Case) error {
	switch {
	case view.Game == nil:
		return errs.Errorf(errs.NotFound, "this case is not a game, so it has no animation")
	case view.Game.Check.Error != "":
		return errs.Errorf(errs.Invalid, "%s", view.Game.Check.Error)
	}
	var file bytes.Buffer
	if err := picture.GIF(&file, view.Picture, view.Game.Replay); err != nil {
		return err
	}
	httpx.OfferDownload(c, pictureName(view)+".gif")
	return c.Blob(http.StatusOK, "image/gif", file.Bytes())
}

func pictureName(view boardview.Case) string {
	slug := view.Problem.Describe().Slug
	if view.Submission == nil {
		return fmt.Sprintf("%s-board-%d", slug, view.BoardID)
	}
	return fmt.Sprintf("%s-%d-case-%d", slug, view.Submission.ID, view.Number)
}
