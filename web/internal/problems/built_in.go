package problems

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/picture"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates/boardview"
	"github.com/contestarchive/contest-archive/templates/problemview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
	"github.com/contestarchive/contest-archive/web/internal/uploads"
)

func (h *handler) builtInPage(c echo.Context, p puzzle.Problem, program ui.Component) (err error) {
	d := p.Describe()
	view := problemview.BuiltIn{Description: d, Form: uploads.Form(c, h.problems), Families: puzzle.Families(p), IsGame: h.samples[d.Slug].IsGame}
	view.Form.Only, view.Program = d.Slug, program
	if _, ok := p.(puzzle.Setter); ok {
		view.MaxPuzzle = search.MaxPuzzleSide
	}
	if killer := h.killers[d.Slug](); len(killer) > 0 {
		view.Killer = string(puzzle.Input(killer...))
	}
	if view.Statistics, err = h.browser.Statistics(c.Request().Context(), d.Slug, httpx.ReaderZone(c)); err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, problemview.BuiltInPage(view))
}

// generatingMemory holds the largest input that a contest allows, and its reply.
const generatingMemory = 3 << 20

// generatedInput sends what "archive gen" prints.
func (h *handler) generatedInput(c echo.Context) error {
	p, err := board.FindProblem(h.problems, c.Param("slug"))
	if err != nil {
		return err
	}
	recipe := puzzle.Recipe{Family: c.QueryParam("family")}
	if recipe.Seed, err = seedOf(c.QueryParam("seed")); err != nil {
		return err
	}
	if recipe.Cases, err = httpx.QueryNumber(c, "cases", 0); err != nil {
		return err
	}
	if err := httpx.Reserve(c, generatingMemory); err != nil {
		return err
	}
	cases, err := puzzle.Generate(p, recipe)
	if err != nil {
		return errs.Errorf(errs.Invalid, "%w", err)
	}
	httpx.OfferDownload(c, fmt.Sprintf("%s-%s-%d.in", c.Param("slug"), cmp.Or(recipe.Family, "mixed"), recipe.Seed))
	return httpx.Send(c, http.StatusOK, echo.MIMETextPlainCharsetUTF8, puzzle.Input(cases...))
}

func (h *handler) setPuzzle(c echo.Context) error {
	seed, err := seedOf(c.FormValue("seed"))
	if err != nil {
		return err
	}
	side, _ := strconv.Atoi(c.FormValue("side")) // 0 is refused with the range
	sub, err := h.hints.SetPuzzle(c.Request().Context(), httpx.Actor(c),
		search.PuzzleOrder{Problem: c.Param("slug"), Side: side, Seed: seed, Submitter: httpx.Submitter(c)})
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, boardview.CaseAddress(sub, 1).String())
}

// seedOf reads a seed, or picks one that is short enough to type again.
func seedOf(text string) (uint64, error) {
	if text == "" {
		return 1 + rand.Uint64N(999_999), nil
	}
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, errs.Errorf(errs.Invalid, "the seed must be a whole number from 0, not %q", text)
	}
	return seed, nil
}

// sampleThumbnail draws the first board of a problem's sample.
func (h *handler) sampleThumbnail(c echo.Context) error {
	b := h.samples[c.Param("slug")].Picture
	if b == nil {
		return echo.ErrNotFound
	}
	c.Response().Header().Set("Cache-Control", "private, max-age=86400")
	return httpx.Send(c, http.StatusOK, httpx.MIMESVG, picture.Thumbnail(b.Draw()))
}
