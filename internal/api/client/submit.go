package client

import (
	"bytes"
	"context"
	"errors"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/submission"
)

// Submit uploads one input.
func (c *Client) Submit(ctx context.Context, u submission.Upload) (api.Submission, error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	err := errors.Join(
		form.WriteField("problem", u.Problem), form.WriteField("name", u.Name),
		form.WriteField("submitter", u.Submitter), form.WriteField("note", u.Note),
		form.WriteField("tags", strings.Join(u.Tags, ",")),
		form.WriteField("from", u.Format), form.WriteField("strict", strconv.FormatBool(u.Strict)),
		form.WriteField("submitter_from_folder", strconv.FormatBool(u.SubmitterFromFolder)),
		writeFile(form, "input", u.Input))
	if u.Answer != nil {
		err = errors.Join(err, writeFile(form, "answer", u.Answer))
	}
	if err := errors.Join(err, form.Close()); err != nil {
		return api.Submission{}, err
	}
	return call(ctx, c, http.MethodPost, "/api/v1/submissions", form.FormDataContentType(), body.Bytes(), func(s api.Submission) bool { return s.ID != 0 })
}

func writeFile(form *multipart.Writer, field string, data []byte) error {
	w, err := form.CreateFormFile(field, field)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}
