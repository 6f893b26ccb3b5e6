package boards

import (
	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// What a request allocates for the worst of boards, in bytes. The web package's
// tests measure it.
const (
	perView          = 3 << 19 // a GIF's frame and file, or a page and its compressor
	perDrawnCell     = 2560    // with its segments and two faults, each worded and drawn
	perTile          = 256
	perMove          = 6 << 10 // with every colour's gain, and its row on the page
	perThumbnailCell = 192
)

// ReserveView waits for the memory to show a board, with a game of so many moves.
func ReserveView(c echo.Context, j puzzle.Judgement, moves int) error {
	perCell := perDrawnCell
	if j.Trace != nil {
		perCell = perTile
	}
	return httpx.Reserve(c, int64(perView+perCell*j.Width*j.Height+perMove*max(len(j.Trace), moves)))
}

// reserveThumbnail asks for little, so that a page of them never waits for large work.
func reserveThumbnail(c echo.Context, j puzzle.Judgement) error {
	return httpx.Reserve(c, int64(perView/6+perThumbnailCell*j.Width*j.Height))
}
