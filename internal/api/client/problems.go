package client

import (
	"cmp"
	"context"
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
func (c *Client) Problems(ctx context.Context, q problemdb.Query) (api.ProblemList, error) {
	query := url.Values{"q": {q.Search}, "contest": {q.Contest}, "cursor": {q.Cursor}, "limit": {strconv.Itoa(q.Limit)}}
	return call(ctx, c, http.MethodGet, "/api/v1/problems?"+query.Encode(), "", nil, func(list api.ProblemList) bool { return list.Problems != nil })
}

// SetProblemHidden hides a problem, or shows it again.
func (c *Client) SetProblemHidden(ctx context.Context, slug string, hidden bool) (api.ListedProblem, error) {
	return call(ctx, c, switchMethod(hidden), problemPath(slug)+"/hidden", "", nil, func(p api.ListedProblem) bool { return p.Slug != "" })
}

// SetTestsOpen opens a problem's tests to everyone, or makes them secret again.
func (c *Client) SetTestsOpen(ctx context.Context, slug string, open bool) (api.OpenTests, error) {
	return call(ctx, c, switchMethod(open), problemPath(slug)+"/open-tests", "", nil, func(t api.OpenTests) bool { return t.Slug != "" })
}

// RemoveProblem removes a problem. Unless it is confirmed, that is refused if more than the package would go.
func (c *Client) RemoveProblem(ctx context.Context, slug string, confirmed bool) (problemdb.Removal, error) {
	path := problemPath(slug) + "?confirm=" + strconv.FormatBool(confirmed)
	return call(ctx, c, http.MethodDelete, path, "", nil, func(r problemdb.Removal) bool { return r.Slug != "" })
}

func problemPath(slug string) string { return "/api/v1/problems/" + url.PathEscape(slug) }

// switchMethod returns the method that turns one of a problem's switches on or off.
func switchMethod(on bool) string {
	if on {
		return http.MethodPost
	}
	return http.MethodDelete
}

// AddProblems sends packages, zipping them as it goes.
func (c *Client) AddProblems(ctx context.Context, options catalog.AddOptions, sources ...*load.Source) (api.Addition, error) {
	response, err := c.sendPackages(ctx, "/api/v1/problems", options, func(form *multipart.Writer) error { return writeSources(ctx, form, sources) })
	if err != nil {
		return api.Addition{}, err
	}
	defer response.Body.Close()
	return decode(c, response, func(a api.Addition) bool { return a.Problems != nil })
}

// sendPackages posts the form that write fills and closes. It tries only once, because
// the body is not kept; sending the same packages again is harmless.
func (c *Client) sendPackages(ctx context.Context, path string, options catalog.AddOptions, write func(*multipart.Writer) error) (*http.Response, error) {
	query := url.Values{"prefix": {options.Prefix}, "hidden": {strconv.FormatBool(options.Hidden)}}
	if options.TimeLimit != 0 {
		query.Set("time_limit", options.TimeLimit.String())
	}
	body, pipe := io.Pipe()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.base+path+"?"+query.Encode(), body)
	if err != nil {
		return nil, err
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
		return nil, cmp.Or(writeErr, fmt.Errorf("cannot reach %s: %w", c.base, errors.Unwrap(err)))
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		return nil, refusal(response)
	}
	return response, nil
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
