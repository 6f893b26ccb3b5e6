package contests

import (
	"bytes"
	"fmt"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/assignment/contest"
	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

type apiContest struct {
	ID       int64              `json:"id"`
	Title    string             `json:"title"`
	Rules    rank.Rules         `json:"rules"`
	Phase    assignmentdb.Phase `json:"phase"`
	StartsAt string             `json:"starts_at"`
	EndsAt   string             `json:"ends_at"`
	Frozen   bool               `json:"frozen"`
	Imported bool               `json:"imported"`
}

func (h *handler) apiList(c echo.Context) error {
	page, err := h.list(c)
	if err != nil {
		return err
	}
	contests := make([]apiContest, len(page.Rows))
	for i, c := range page.Rows {
		contests[i] = apiContest{c.ID, c.Title, c.Rules, c.Phase, table.FormatTime(c.Start), table.FormatTime(c.End), c.Frozen(), c.Imported}
	}
	return httpx.SendLive(c, http.StatusOK, map[string]any{"contests": contests, "next": page.Next})
}

// apiStandings says in the file's name, which stays with the file, if they are not final.
func (h *handler) apiStandings(c echo.Context, id int64) error {
	format, err := contest.FindFormat(c.QueryParam("format"))
	if err != nil {
		return err
	}
	q, err := atMinute(c)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	s, err := h.contests.Export(c.Request().Context(), httpx.Actor(c), id, q, format, &file)
	if err != nil {
		return err
	}
	name := fmt.Sprint("standings-", id)
	if !s.Final() {
		name += "-incomplete"
	}
	httpx.OfferDownload(c, name+"."+format.Name)
	c.Response().Header().Set("Standings-Final", strconv.FormatBool(s.Final()))
	c.Response().Header().Set("Cache-Control", "no-store")
	return httpx.Send(c, http.StatusOK, format.ContentType, file.Bytes())
}
