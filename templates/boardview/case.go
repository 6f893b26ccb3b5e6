// Package boardview draws a case or a board, with its games, drawings and search.
package boardview

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"strings"

	"github.com/a-h/templ"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/picture"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/ui"
)

// A Case is the page of one case, or of a board known by its content.
type Case struct {
	Address    Address
	Problem    puzzle.Problem
	BoardID    int64 // 0 if it is not stored
	Board      puzzle.Case
	Judgement  puzzle.Judgement
	Submission *submissiondb.Submission // nil on a board's own page
	Number     int                      // within the submission
	Report     answer.Report            // on the submission's output, if that is a wrong answer
	Picture    puzzle.Picture
	Spellings  []intake.Spelling
	Search     *Search // nil if the case has nothing to search for
	Submitter  string  // the name that the reader last used

	// At most one of these is set. With none, the page shows only text.
	Game      *Game
	Drawing   *Drawing
	Reasoning *Reasoning
}

func (c Case) page() ui.Page {
	p := ui.Page{Title: c.heading(), Styles: []string{"board.css"}}
	if c.Submission != nil {
		p.Title += " · " + c.Submission.Name
	}
	switch {
	case c.Game != nil:
		p.Scripts = []string{"game.js"}
	case c.Drawing != nil:
		p.Scripts = []string{"drawing.js"}
	case c.Reasoning != nil:
		p.Scripts = []string{"reasoning.js"}
	}
	return p
}

func (c Case) heading() string {
	if c.Submission == nil {
		return fmt.Sprint("Board ", c.BoardID)
	}
	return fmt.Sprintf("Case %s of %s", ui.Number(c.Number), ui.Number(c.Submission.Result.CaseCount))
}

func (c Case) submissionURL() string {
	return ui.WithQuery(ui.SubmissionURL(c.Submission.ID), c.Address.plain().Query)
}

func (c Case) neighbourURL(n int) string {
	return ui.WithQuery(CaseAddress(*c.Submission, n).Path, c.Address.plain().Query)
}

// boardURL returns the address of something that belongs to the board itself.
func (c Case) boardURL(name string) string { return BoardAddress(c.BoardID).under(name).String() }

// pictureURL returns the address of the board as the page first shows it.
func (c Case) pictureURL() string {
	if c.Game != nil {
		return c.Address.under("board.svg").atStep(c.Game.Step)
	}
	return c.Address.under("board.svg").String()
}

// hintsURL is empty for a case that gives no hints.
func (c Case) hintsURL() string {
	if _, ok := c.Board.(puzzle.Hinter); !ok {
		return ""
	}
	return c.boardURL("hints")
}

// links returns the formats that are web addresses.
func (c Case) links() (links []ui.Link) {
	for _, s := range c.Spellings {
		if u, err := url.Parse(strings.TrimSpace(s.Text)); err == nil && u.Scheme == "https" {
			links = append(links, ui.Link{Text: "Open at " + u.Host, URL: u.String()})
		}
	}
	return links
}

// Scene returns the board as the page first shows it.
func (c Case) Scene() picture.Scene {
	switch {
	case c.Game != nil:
		return titled(c.Game.scene(c.Picture, c.Game.Step), "The board")
	case c.Reasoning != nil:
		return titled(c.Reasoning.scene(c.Picture), "The board")
	}
	return titled(c.Drawing.scene(c.Picture), "The board")
}

// SizeWords says which side is which, as formats differ in the one they give first.
func SizeWords(width, height int) string {
	if width == height {
		return fmt.Sprintf("%d × %d", width, height)
	}
	return fmt.Sprintf("%d wide, %d high", width, height)
}

func titled(scene picture.Scene, title string) picture.Scene {
	scene.Title = fmt.Sprintf("%s, %d wide and %d high", title, scene.Width, scene.Height)
	return scene
}

// sceneSVG draws a scene. Package picture has escaped all of its text.
func sceneSVG(scene picture.Scene) templ.Component { return templ.Raw(string(scene.SVG())) }

// boardKey names the board by its content. Browsers keep unfinished drawings under it,
// so it must not change.
func (c Case) boardKey() string { return fmt.Sprintf("%.12x", sha256.Sum256([]byte(c.Board.String()))) }
