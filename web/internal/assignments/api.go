package assignments

import (
	"bytes"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

type apiAssignment struct {
	ID               int64              `json:"id"`
	Title            string             `json:"title"`
	Phase            assignmentdb.Phase `json:"phase"`
	OpensAt          string             `json:"opens_at"`
	DueAt            string             `json:"due_at"`
	HoldExplanations bool               `json:"hold_explanations"`
	ShareStandings   bool               `json:"share_standings"`
	Problems         []string           `json:"problems"`
}

func (h *handler) apiList(c echo.Context) error {
	page, next, err := h.list(c)
	if err != nil {
		return err
	}
	reply := struct {
		Assignments []apiAssignment `json:"assignments"`
		Next        string          `json:"next"`
	}{make([]apiAssignment, len(page)), next}
	for i, a := range page {
		slugs := make([]string, len(a.Problems))
		for i, p := range a.Problems {
			slugs[i] = p.Slug
		}
		reply.Assignments[i] = apiAssignment{a.ID, a.Title, a.Phase, table.FormatTime(a.Opens), table.FormatTime(a.OwnDue), a.HoldExplanations, a.ShareStandings, slugs}
	}
	return httpx.SendLive(c, http.StatusOK, reply)
}

func (h *handler) apiGrades(c echo.Context) error {
	format, err := table.FindFormat(c.QueryParam("format"))
	if err != nil {
		return err
	}
	t, err := h.table(c)
	if err != nil {
		return err
	}
	var grades bytes.Buffer
	if err := t.WriteGrades(&grades, format.New); err != nil {
		return err
	}
	httpx.OfferDownload(c, fmt.Sprintf("grades-%d.%s", t.ID, format.Name))
	c.Response().Header().Set("Cache-Control", "no-store")
	return c.Blob(http.StatusOK, format.ContentType, grades.Bytes())
}
