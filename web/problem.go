package web

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"sync"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/templates"
)

// A sample is what a problem's pages show that never changes.
type sample struct {
	picture      puzzle.Drawer // the sample's first case; nil if it is no board
	isGame       bool
	isSearchable bool
	killer       func() []puzzle.Case
}

func sampleOf(p puzzle.Problem) sample {
	s := sample{killer: sync.OnceValue(func() []puzzle.Case { return answer.Killer(p) })}
	if cases, err := puzzle.Parse(p, puzzle.NewReader([]byte(p.Describe().SampleInput))); err == nil {
		s.picture, _ = cases[0].(puzzle.Drawer)
		_, s.isGame = cases[0].(puzzle.Player)
		_, s.isSearchable = cases[0].(puzzle.Searcher)
	}
	return s
}

func (s *server) problemPage(c echo.Context) error {
	p, err := s.archive.Problem(c.Param("slug"))
	if err != nil {
		return err
	}
	d := p.Describe()
	view := templates.Problem{Description: d, Form: s.uploadView(c), Families: puzzle.Families(p), IsGame: s.samples[d.Slug].isGame}
	view.Form.Only = d.Slug
	_, view.SetsPuzzles = p.(puzzle.Setter)
	if killer := s.samples[d.Slug].killer(); len(killer) > 0 {
		view.Killer = string(puzzle.Input(killer...))
	}
	if view.Statistics, err = s.archive.Statistics(c.Request().Context(), d.Slug, readerZone(c)); err != nil {
		return err
	}
	return s.render(c, http.StatusOK, templates.ProblemPage(view))
}

// generatedInput sends what "archive gen" prints.
func (s *server) generatedInput(c echo.Context) error {
	p, err := s.archive.Problem(c.Param("slug"))
	if err != nil {
		return err
	}
	recipe := puzzle.Recipe{Family: c.QueryParam("family")}
	if recipe.Seed, err = seedOf(c.QueryParam("seed")); err != nil {
		return err
	}
	if recipe.Cases, err = queryNumber(c, "cases", 0); err != nil {
		return err
	}
	cases, err := puzzle.Generate(p, recipe)
	if err != nil {
		return archive.Errorf(archive.Invalid, "%w", err)
	}
	offerDownload(c, fmt.Sprintf("%s-%s-%d.in", c.Param("slug"), cmp.Or(recipe.Family, "mixed"), recipe.Seed))
	return send(c, http.StatusOK, echo.MIMETextPlainCharsetUTF8, puzzle.Input(cases...))
}

func (s *server) setPuzzle(c echo.Context) error {
	seed, err := seedOf(c.FormValue("seed"))
	if err != nil {
		return err
	}
	side, _ := strconv.Atoi(c.FormValue("side")) // 0 is refused with the range
	submission, err := s.archive.SetPuzzle(c.Request().Context(), s.actor(c),
		archive.PuzzleOrder{Problem: c.Param("slug"), Side: side, Seed: seed, Submitter: cookie(c, "submitter")})
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, templates.CaseAddress(submission, 1).String())
}

// seedOf reads a seed, or picks one that is short enough to type again.
func seedOf(text string) (uint64, error) {
	if text == "" {
		return 1 + rand.Uint64N(999_999), nil
	}
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, archive.Errorf(archive.Invalid, "the seed must be a whole number from 0, not %q", text)
	}
	return seed, nil
}
