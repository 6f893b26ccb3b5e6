package client

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/score"
)

// KeepRun uploads a solver's games.
func (c *Client) KeepRun(ctx context.Context, u score.Upload) (api.Run, error) {
	body, err := json.Marshal(u)
	if err != nil {
		return api.Run{}, err
	}
	return call(ctx, c, http.MethodPost, "/api/v1/runs", "application/json", body, func(r api.Run) bool { return r.ID != 0 })
}
