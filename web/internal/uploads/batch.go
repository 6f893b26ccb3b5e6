package uploads

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/templates/historyview"
	"github.com/contestarchive/contest-archive/templates/uploadview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// perBatchFile is the memory of one file's row, as it is read and as it is drawn.
const perBatchFile = 4 << 10

func (h *handler) batchPage(c echo.Context, id int64) error {
	b, shown, err := h.submissions.Batch(c.Request().Context(), httpx.Actor(c), id)
	if err != nil {
		return err
	}
	if err := httpx.Reserve(c, perBatchFile*int64(len(shown)+len(b.Skipped))); err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, uploadview.BatchPage(b, historyview.List{Submissions: shown, Problems: h.problems}))
}
