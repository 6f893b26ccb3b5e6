package client

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"

	"github.com/contestarchive/contest-archive/internal/api"
)

// SendAttempt sends a program's source, and returns once it is stored.
func (c *Client) SendAttempt(ctx context.Context, problem, name string, source []byte) (api.Attempt, error) {
	query := url.Values{"problem": {problem}, "name": {name}}
	return c.attempt(ctx, http.MethodPost, "/api/v1/attempts?"+query.Encode(), append([]byte{}, source...))
}

// Attempt returns an attempt as it is now.
func (c *Client) Attempt(ctx context.Context, id int64) (api.Attempt, error) {
	return c.attempt(ctx, http.MethodGet, "/api/v1"+api.Attempt{ID: id}.Path(), nil)
}

// AttemptURL returns the address of an attempt's page.
func (c *Client) AttemptURL(a api.Attempt) string { return c.base + a.Path() }

func (c *Client) attempt(ctx context.Context, method, path string, body []byte) (a api.Attempt, err error) {
	response, err := c.do(ctx, method, path, "application/octet-stream", body)
	if err != nil {
		return a, err
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&a); err != nil || a.ID == 0 {
		return a, c.notArchive()
	}
	return a, nil
}

// IsOutage reports whether an error is temporary, so that a retry may succeed.
func IsOutage(err error) bool {
	refusal, ok := errors.AsType[*api.Problem](err)
	return !ok || isRetryable(refusal.Status)
}
