package stress

import (
	"bytes"
	"errors"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/huntdb"
	"github.com/contestarchive/contest-archive/templates/attemptview"
	"github.com/contestarchive/contest-archive/templates/huntview"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/attempts"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// maxBody leaves room for a form to give back what is somewhat too long.
const maxBody = 4 * attempt.MaxHuntSize

// A form reads fields that may each be a text or a file. It keeps the first error.
type form struct {
	*http.Request
	err error
}

// readRequest returns as much as it could read, even with an error.
func readRequest(c echo.Context) (r huntdb.Request, err error) {
	f := &form{Request: c.Request()}
	if f.ContentLength > maxBody {
		return r, errs.Errorf(errs.TooLarge, "a hunt's programs and samples may have %s in all", ui.FileSize(attempt.MaxHuntSize))
	}
	if err := f.ParseMultipartForm(maxBody); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return r, httpx.Unreadable(err)
	}
	r = huntdb.Request{Program: f.source("program"), Reference: f.source("reference"), Checker: f.source("checker"), Rules: f.last("rules")}
	// Learnt rules that nobody changed are learnt again, since the samples may have changed.
	if bytes.Equal(bytes.TrimSpace(r.Rules), bytes.TrimSpace(f.last("learnt"))) {
		r.Rules = nil
	}
	inputs, outputs := f.all("input"), f.all("output")
	r.Samples = make([]huntdb.Sample, max(len(inputs), len(outputs)))
	for i, input := range inputs {
		r.Samples[i].Input = input
	}
	for i, output := range outputs {
		r.Samples[i].Output = output
	}
	if text := strings.TrimSpace(f.PostFormValue("tolerance")); text != "" {
		if r.Tolerance, err = strconv.ParseFloat(text, 64); err != nil {
			return r, errs.Errorf(errs.Invalid, "the tolerance must be a number such as 1e-6, not %.40q", text)
		}
	}
	return r, f.err
}

func (f *form) files(field string) []*multipart.FileHeader {
	if f.MultipartForm == nil {
		return nil
	}
	return f.MultipartForm.File[field]
}

// all returns a field's texts, and then its files.
func (f *form) all(field string) (all [][]byte) {
	for _, text := range f.PostForm[field] {
		all = append(all, []byte(strings.ReplaceAll(text, "\r\n", "\n"))) // the browser added those
	}
	for _, header := range f.files(field) {
		file, err := header.Open()
		var data []byte
		if err == nil {
			data, err = httpx.ReadAll(file, header.Size)
			file.Close()
		}
		all, f.err = append(all, data), errors.Join(f.err, err)
	}
	return all
}

// last returns a field's file if it has one, and else its text. A file box that was
// left empty comes as an empty text.
func (f *form) last(field string) (data []byte) {
	for _, value := range f.all(field) {
		if len(value) > 0 {
			data = value
		}
	}
	return data
}

func (f *form) source(field string) huntdb.Source {
	s := huntdb.Source{Name: f.PostFormValue(field + "_name"), Language: f.PostFormValue(field + "_language"), Data: f.last(field)}
	for _, file := range f.files(field) {
		if s.Name = file.Filename; problem.IsSource(s.Name) {
			s.Language = "" // that is left from the text which the file replaces
		}
	}
	return s
}

// formOf returns a form that holds a request, ready to be changed and sent.
func (h *handler) formOf(r huntdb.Request) huntview.Form {
	source := func(s huntdb.Source) attemptview.Form {
		return attempts.FilledForm(h.attempts, attemptdb.Upload{Name: s.Name, Language: s.Language, Source: s.Data})
	}
	f := huntview.Form{Program: source(r.Program), Reference: source(r.Reference), Checker: source(r.Checker), Rules: attempt.Text(r.Rules)}
	if r.Tolerance != 0 {
		f.Tolerance = strconv.FormatFloat(r.Tolerance, 'g', -1, 64)
	}
	// There is room for one more sample, and for three at least. A flood of empty ones is not drawn.
	for _, s := range r.Samples {
		if len(s.Input)+len(s.Output) > 0 && len(f.Samples) < 10*attempt.MaxSamples {
			f.Samples = append(f.Samples, huntview.Sample{Input: attempt.Text(s.Input), Output: attempt.Text(s.Output)})
		}
	}
	for filled := len(f.Samples); len(f.Samples) < min(max(filled+1, 3), attempt.MaxSamples); {
		f.Samples = append(f.Samples, huntview.Sample{})
	}
	return f
}
