package web

import (
	"bufio"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/archive"
)

func (s *server) apiSubmissions(c echo.Context) error {
	page, err := s.history(c, time.UTC)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		Submissions []api.Submission `json:"submissions"`
		Next        string           `json:"next"`
	}{submissionsJSON(page.Submissions), page.Next})
}

func submissionsJSON(submissions []archive.Submission) []api.Submission {
	list := make([]api.Submission, len(submissions))
	for i, s := range submissions {
		list[i] = api.SubmissionOf(s)
	}
	return list
}

type judgementJSON struct {
	Number        int            `json:"number"`
	CreatedAt     string         `json:"created_at"`
	SolverVersion int            `json:"solver_version"`
	Verdict       string         `json:"verdict"`
	Answer        archive.Answer `json:"answer,omitempty"`
	Current       bool           `json:"current"`
}

func (s *server) apiSubmission(c echo.Context) error {
	submission, err := s.submission(c)
	if err != nil {
		return err
	}
	judgements, err := s.archive.Judgements(c.Request().Context(), submission)
	if err != nil {
		return err
	}
	reply := struct {
		api.Submission
		Judgements []judgementJSON `json:"judgements"`
	}{Submission: api.SubmissionOf(submission)}
	for _, j := range judgements {
		reply.Judgements = append(reply.Judgements, judgementJSON{
			j.Number, archive.FormatTime(j.CreatedAt), j.Result.Version, string(j.Result.Verdict), j.Answer, j.Number == len(judgements),
		})
	}
	return c.JSON(http.StatusOK, reply)
}

func (s *server) apiInput(c echo.Context) error {
	submission, err := s.submission(c)
	if err != nil {
		return err
	}
	file, err := s.archive.Input(c.Request().Context(), submission)
	if err != nil {
		return err
	}
	return sendFile(c, fileName(submission, ""), file)
}

func (s *server) apiGivenOutput(c echo.Context) error {
	submission, err := s.submission(c)
	if err != nil {
		return err
	}
	file, err := s.archive.GivenOutput(c.Request().Context(), submission)
	if err != nil {
		return err
	}
	return sendFile(c, fileName(submission, ".out"), file)
}

// sendFile sends uploaded bytes as a download, which no browser will run.
func sendFile(c echo.Context, name string, file *archive.File) error {
	offerDownload(c, name)
	c.Response().Header().Set("Content-Length", strconv.FormatInt(file.Size, 10))
	return c.Stream(http.StatusOK, echo.MIMEOctetStream, file)
}

func (s *server) apiOutput(c echo.Context) error {
	submission, err := s.submission(c)
	if err != nil {
		return err
	}
	offerDownload(c, fileName(submission, ".ans"))
	c.Response().Header().Set("Content-Type", echo.MIMETextPlainCharsetUTF8)
	out := bufio.NewWriter(c.Response())
	if err := s.archive.WriteOutput(c.Request().Context(), out, submission); err != nil {
		return err
	}
	return out.Flush()
}

func (s *server) apiReport(c echo.Context) error {
	submission, err := s.submission(c)
	if err != nil {
		return err
	}
	report, err := s.archive.ExplainAnswer(c.Request().Context(), submission)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, report)
}

// fileName returns the name to save one of a submission's files under: its own,
// with another extension if one is given.
func fileName(s archive.Submission, extension string) string {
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
