package client

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/score"
)

// KeepRun uploads a solver's games, and returns the run with the address of its ranking.
func (c *Client) KeepRun(ctx context.Context, u score.Upload) (run api.Run, url string, err error) {
	body, err := json.Marshal(u)
	if err != nil {
		return run, "", err
	}
	response, err := c.do(ctx, http.MethodPost, "/api/v1/runs", "application/json", body)
	if err != nil {
		return run, "", err
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&run); err != nil || run.ID == 0 {
		return run, "", c.notArchive()
	}
	return run, c.base + run.Path(), nil
}
