package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/picture"
	"github.com/contestarchive/contest-archive/templates"
)

const latestShown = 8

func (s *server) homePage(c echo.Context) error {
	ctx := c.Request().Context()
	latest, err := s.archive.History(ctx, archive.Filter{}, "", latestShown)
	if err != nil {
		return err
	}
	view := templates.Home{Form: s.uploadView(c), Latest: s.listOf(latest.Submissions)}
	for _, d := range view.Form.Problems {
		count, err := s.archive.CountSubmissions(ctx, d.Slug)
		if err != nil {
			return err
		}
		view.Cards = append(view.Cards, templates.ProblemCard{Description: d, Submissions: count, HasPicture: s.samples[d.Slug].picture != nil})
	}
	return s.render(c, http.StatusOK, templates.HomePage(view))
}

// sampleThumbnail draws the first board of a problem's sample.
func (s *server) sampleThumbnail(c echo.Context) error {
	board := s.samples[c.Param("slug")].picture
	if board == nil {
		return echo.ErrNotFound
	}
	c.Response().Header().Set("Cache-Control", "private, max-age=86400")
	return send(c, http.StatusOK, mimeSVG, picture.Thumbnail(board.Draw()))
}
