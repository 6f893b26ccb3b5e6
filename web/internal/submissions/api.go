package submissions

import (
	"bufio"
	"fmt"
	"net/http"
	"path"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

type judgementJSON struct {
	Number        int                 `json:"number"`
	CreatedAt     string              `json:"created_at"`
	SolverVersion int                 `json:"solver_version"`
	Verdict       string              `json:"verdict"`
	Answer        submissiondb.Answer `json:"answer,omitempty"`
	Current       bool                `json:"current"`
}

func (h *handler) apiSubmission(c echo.Context, sub submissiondb.Submission) error {
	judgements, err := h.submissions.Judgements(c.Request().Context(), sub)
	if err != nil {
		return err
	}
	reply := struct {
		api.Submission
		Judgements []judgementJSON `json:"judgements"`
	}{Submission: api.SubmissionOf(sub)}
	for _, j := range judgements {
		reply.Judgements = append(reply.Judgements, judgementJSON{
			j.Number, table.FormatTime(j.CreatedAt), j.Version, string(j.Verdict), j.Answer, j.Number == len(judgements),
		})
	}
	return c.JSON(http.StatusOK, reply)
}

func (h *handler) apiInput(c echo.Context, sub submissiondb.Submission) error {
	file, err := h.submissions.Input(c.Request().Context(), sub)
	if err != nil {
		return err
	}
	return httpx.SendFile(c, fileName(sub, ""), file.Size, file)
}

func (h *handler) apiGivenOutput(c echo.Context, sub submissiondb.Submission) error {
	file, err := h.submissions.GivenOutput(c.Request().Context(), sub)
	if err != nil {
		return err
	}
	return httpx.SendFile(c, fileName(sub, ".out"), file.Size, file)
}

func (h *handler) apiOutput(c echo.Context, sub submissiondb.Submission) error {
	httpx.OfferDownload(c, fileName(sub, ".ans"))
	c.Response().Header().Set("Content-Type", echo.MIMETextPlainCharsetUTF8)
	out := bufio.NewWriter(c.Response())
	if err := h.submissions.WriteOutput(c.Request().Context(), out, sub); err != nil {
		return err
	}
	return out.Flush()
}

func (h *handler) apiReport(c echo.Context, sub submissiondb.Submission) error {
	report, err := h.submissions.ExplainAnswer(c.Request().Context(), sub)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, report)
}

// fileName returns the name to save one of a submission's files under: its own,
// with another extension if one is given.
func fileName(s submissiondb.Submission, extension string) string {
	name := s.Name[strings.LastIndexAny(s.Name, `/\`)+1:]
	own := path.Ext(name)
	if own == "" || own == name || strings.Contains(own, " ") {
		name, own = fmt.Sprint(s.Problem, "-", s.ID, ".in"), ".in"
	}
	if extension == "" {
		return name
	}
	return strings.TrimSuffix(name, own) + extension
}
