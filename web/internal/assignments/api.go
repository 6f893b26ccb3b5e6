package assignments

import (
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
	AllowSuggestions bool               `json:"allow_suggestions"`
	ShareStandings   bool               `json:"share_standings"`
	Zone             string             `json:"zone"`
	HideProblems     bool               `json:"hide_problems"`
	LatePenalty      int                `json:"late_penalty"`
	Points           []int              `json:"points"`
	Problems         []string           `json:"problems"`
}

func (h *handler) apiList(c echo.Context) error {
	page, err := h.list(c)
	if err != nil {
		return err
	}
	reply := struct {
		Assignments []apiAssignment `json:"assignments"`
		Next        string          `json:"next"`
	}{make([]apiAssignment, len(page.Rows)), page.Next}
	for i, a := range page.Rows {
		slugs, points := make([]string, len(a.Problems)), make([]int, len(a.Problems))
		for i, p := range a.Problems {
			slugs[i], points[i] = p.Slug, p.Points
		}
		reply.Assignments[i] = apiAssignment{
			a.ID, a.Title, a.Phase, table.FormatTime(a.Opens), table.FormatTime(a.OwnDue), a.HoldExplanations, a.AllowSuggestions, a.ShareStandings,
			a.Zone, a.HideProblems, a.LatePenalty, points, slugs,
		}
	}
	return httpx.SendLive(c, http.StatusOK, reply)
}
