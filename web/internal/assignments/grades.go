package assignments

import (
	"bytes"
	"fmt"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/assignment/grade"
	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/templates/assignmentview"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

func (h *handler) gradebook(c echo.Context) (v assignmentview.Gradebook, err error) {
	if v.Group, err = httpx.QueryNumber(c, "group", 0); err == nil {
		v.Book, err = h.assignments.Gradebook(c.Request().Context(), httpx.Actor(c), int64(v.Group))
	}
	return v, err
}

func (h *handler) gradebookPage(c echo.Context) error {
	v, err := h.gradebook(c)
	if v.Admin = httpx.Actor(c).Admin; err == nil && v.Admin {
		v.Groups, err = h.accounts.Groups(c.Request().Context(), httpx.Actor(c))
	}
	if err != nil {
		return err
	}
	return httpx.Render(c, http.StatusOK, assignmentview.GradebookPage(v))
}

func (h *handler) apiGradebook(c echo.Context) error {
	export, err := grade.FindExport(c.QueryParam("format"))
	if err != nil {
		return err
	}
	v, err := h.gradebook(c)
	if err != nil {
		return err
	}
	name := "grades"
	if export.Name != export.Format.Name {
		name += "-" + export.Name
	}
	return sendGrades(c, name, export.Format, v.Doubts, func(w io.Writer) error { return export.Write(w, v.Book) })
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
	return sendGrades(c, fmt.Sprint("grades-", t.ID), format, t.Doubts(), func(w io.Writer) error { return t.WriteGrades(w, format.New) })
}

// sendGrades warns of missing verdicts in the file's name, which stays with the file, and
// in a header for scripts.
func sendGrades(c echo.Context, name string, format table.Format, doubts grade.Doubts, write func(io.Writer) error) error {
	var file bytes.Buffer
	if err := write(&file); err != nil {
		return err
	}
	if doubts.Incomplete() {
		name += "-incomplete"
		c.Response().Header().Set("Grades-Incomplete", "true")
	}
	httpx.OfferDownload(c, name+"."+format.Name)
	c.Response().Header().Set("Cache-Control", "no-store")
	return c.Blob(http.StatusOK, format.ContentType, file.Bytes())
}
