package web

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
)

// stallTimeout ends a download whose reader takes nothing for so long.
const stallTimeout = 5 * time.Minute

func (s *server) apiExport(c echo.Context) error {
	format, err := archive.FindExportFormat(c.QueryParam("format"))
	if err != nil {
		return err
	}
	// The history's form for chosen rows has "filters"; with no row chosen, it
	// must not export everything.
	if c.QueryParams().Has("filters") && !c.QueryParams().Has("id") {
		return archive.Errorf(archive.Invalid, "choose at least one submission")
	}
	filter, err := s.archive.ParseFilter(c.QueryParams(), time.UTC)
	if err != nil {
		return err
	}
	offerDownload(c, format.FileName)
	c.Response().Header().Set("Content-Type", format.ContentType)
	return s.archive.Export(c.Request().Context(), download{c.Response()}, format, filter)
}

// A download is a reply that may take any time, for as long as it moves.
type download struct{ w http.ResponseWriter }

func (d download) Write(p []byte) (int, error) {
	// A writer without deadlines has none to extend.
	_ = http.NewResponseController(d.w).SetWriteDeadline(time.Now().Add(stallTimeout))
	return d.w.Write(p)
}
