package client

import (
	"context"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/assignment/clics"
	"github.com/contestarchive/contest-archive/internal/assignment/contest"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
)

// ImportContest sends a contest's files, and its problems' packages.
func (c *Client) ImportContest(ctx context.Context, u *contest.Upload, options catalog.AddOptions) (api.ImportedContest, error) {
	response, err := c.sendPackages(ctx, "/api/v1/contests", options, func(form *multipart.Writer) error {
		for _, f := range u.Files {
			if err := copyFile(form, f); err != nil {
				return err
			}
		}
		return writeSources(ctx, form, u.Problems)
	})
	if err != nil {
		return api.ImportedContest{}, err
	}
	defer response.Body.Close()
	return decode(c, response, func(done api.ImportedContest) bool { return done.ID != 0 })
}

func copyFile(form *multipart.Writer, f clics.File) error {
	in, err := f.Open()
	if err != nil {
		return err
	}
	defer in.Close()
	w, err := form.CreateFormFile("package", f.Name)
	if err == nil {
		_, err = io.Copy(w, in)
	}
	return err
}

// Standings writes a contest's standings in the format with a name, and reports whether they are final.
func (c *Client) Standings(ctx context.Context, w io.Writer, id int64, minute *int, format string) (final bool, err error) {
	query := url.Values{"format": {format}}
	if minute != nil {
		query.Set("minute", strconv.Itoa(*minute))
	}
	response, err := c.do(ctx, http.MethodGet, fmt.Sprintf("/api/v1/contests/%d/standings?%s", id, query.Encode()), "", nil)
	if err != nil {
		return false, err
	}
	defer response.Body.Close()
	if final, err = strconv.ParseBool(response.Header.Get("Standings-Final")); err != nil {
		return false, c.notArchive()
	}
	_, err = io.Copy(w, response.Body)
	return final, err
}
