package history

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/transfer"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// stallTimeout ends a download whose reader takes nothing for so long.
const stallTimeout = 5 * time.Minute

func (h *handler) apiExport(c echo.Context) error {
	format, err := transfer.FindExportFormat(c.QueryParam("format"))
	if err != nil {
		return err
	}
	// The history's form for chosen rows has "filters"; with no row chosen, it
	// must not export everything.
	if c.QueryParams().Has("filters") && !c.QueryParams().Has("id") {
		return errs.Errorf(errs.Invalid, "choose at least one submission")
	}
	filter, err := h.browser.ParseFilter(c.QueryParams(), time.UTC)
	if err != nil {
		return err
	}
	omissions, err := h.transfer.Omissions(c.Request().Context(), httpx.Actor(c), format)
	if err != nil {
		return err
	} else if omissions != "" {
		c.Response().Header().Set(api.OmissionsHeader, omissions)
	}
	httpx.OfferDownload(c, format.FileName)
	c.Response().Header().Set("Content-Type", format.ContentType)
	return h.transfer.Export(c.Request().Context(), download{c.Response()}, format, filter)
}

// A download extends its write deadline with each write, so it may take any time.
type download struct{ w http.ResponseWriter }

func (d download) Write(p []byte) (int, error) {
	// A writer without deadlines has none to extend.
	_ = http.NewResponseController(d.w).SetWriteDeadline(time.Now().Add(stallTimeout))
	return d.w.Write(p)
}
