package client

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/transfer"
)

// Export downloads the submissions that the history's filters pick, and returns
// what the server says that it has left out.
func (c *Client) Export(ctx context.Context, w io.Writer, format transfer.ExportFormat, filters url.Values) (omissions string, err error) {
	query := url.Values{"format": {format.Name}}
	maps.Copy(query, filters)
	response, err := c.do(ctx, http.MethodGet, "/api/v1/export?"+query.Encode(), "", nil)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.Header.Get("Content-Disposition") == "" {
		return "", c.notArchive()
	}
	if _, err := io.Copy(w, response.Body); err != nil {
		return "", fmt.Errorf("the download broke off, so the export is incomplete: %w", err)
	}
	return response.Header.Get(api.OmissionsHeader), nil
}
