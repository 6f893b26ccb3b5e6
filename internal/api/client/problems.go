package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

// Problems returns a page of the server's problems.
func (c *Client) Problems(ctx context.Context, q problemdb.Query) (list api.ProblemList, err error) {
	query := url.Values{"q": {q.Search}, "contest": {q.Contest}, "cursor": {q.Cursor}, "limit": {strconv.Itoa(q.Limit)}}
	response, err := c.do(ctx, http.MethodGet, "/api/v1/problems?"+query.Encode(), "", nil)
	if err != nil {
		return list, err
	}
	defer response.Body.Close()
	if json.NewDecoder(response.Body).Decode(&list) != nil || list.Problems == nil {
		return list, c.notArchive()
	}
	return list, nil
}

// SetProblemHidden hides a problem, or shows it again.
func (c *Client) SetProblemHidden(ctx context.Context, slug string, hidden bool) (p api.ListedProblem, err error) {
	err = c.changeProblem(ctx, hidden, slug, "/hidden", &p, &p.Slug)
	return p, err
}

// SetTestsOpen opens a problem's tests to everyone, or makes them secret again.
func (c *Client) SetTestsOpen(ctx context.Context, slug string, open bool) (t api.OpenTests, err error) {
	err = c.changeProblem(ctx, open, slug, "/open-tests", &t, &t.Slug)
	return t, err
}

// RemoveProblem removes a problem. Unless it is confirmed, that is refused if more than the package would go.
func (c *Client) RemoveProblem(ctx context.Context, slug string, confirmed bool) (r problemdb.Removal, err error) {
	err = c.changeProblem(ctx, false, slug, "?confirm="+strconv.FormatBool(confirmed), &r, &r.Slug)
	return r, err
}

// changeProblem posts or deletes something of a problem. A reply that leaves replySlug empty is not an archive's.
func (c *Client) changeProblem(ctx context.Context, post bool, slug, suffix string, reply any, replySlug *string) error {
	method := http.MethodDelete
	if post {
		method = http.MethodPost
	}
	response, err := c.do(ctx, method, "/api/v1/problems/"+url.PathEscape(slug)+suffix, "", nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if json.NewDecoder(response.Body).Decode(reply) != nil || *replySlug == "" {
		return c.notArchive()
	}
	return nil
}

// AddProblems sends packages, zipping them as it goes.
func (c *Client) AddProblems(ctx context.Context, options catalog.AddOptions, sources ...*load.Source) (addition api.Addition, err error) {
	err = c.sendPackages(ctx, "/api/v1/problems", options, &addition, func(form *multipart.Writer) error { return writeSources(ctx, form, sources) })
	if err == nil && addition.Problems == nil {
		err = c.notArchive()
	}
	return addition, err
}

// sendPackages posts the form that write fills and closes. It tries only once, because
// the body is not kept; sending the same packages again is harmless.
func (c *Client) sendPackages(ctx context.Context, path string, options catalog.AddOptions, reply any, write func(*multipart.Writer) error) error {
	query := url.Values{"prefix": {options.Prefix}, "hidden": {strconv.FormatBool(options.Hidden)}}
	if options.TimeLimit != 0 {
		query.Set("time_limit", options.TimeLimit.String())
	}
	body, pipe := io.Pipe()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.base+path+"?"+query.Encode(), body)
	if err != nil {
		return err
	}
	form, written := multipart.NewWriter(pipe), make(chan error, 1)
	go func() {
		err := write(form)
		pipe.CloseWithError(err)
		written <- err
	}()
	request.Header.Set("Content-Type", form.FormDataContentType())
	request.Header.Set("Expect", "100-continue") // so that a refusal comes before the upload
	c.authorise(request)
	response, err := c.http.Do(request)
	body.Close()
	if writeErr := <-written; err != nil {
		if errors.Is(writeErr, io.ErrClosedPipe) {
			writeErr = nil
		}
		return cmp.Or(writeErr, fmt.Errorf("cannot reach %s: %w", c.base, errors.Unwrap(err)))
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		return refusal(response)
	}
	defer response.Body.Close()
	if json.NewDecoder(response.Body).Decode(reply) != nil {
		return c.notArchive()
	}
	return nil
}

func writeSources(ctx context.Context, form *multipart.Writer, sources []*load.Source) error {
	for _, source := range sources {
		w, err := form.CreateFormFile("package", source.Name+".zip")
		if err != nil {
			return err
		}
		if err := source.WriteZip(ctx, w); err != nil {
			return err
		}
	}
	return form.Close()
}
