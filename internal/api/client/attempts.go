package client

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/contestarchive/contest-archive/internal/api"
)

// SendAttempt sends a program's source, and returns once it is stored.
func (c *Client) SendAttempt(ctx context.Context, problem, name string, source []byte) (api.Attempt, error) {
	query := url.Values{"problem": {problem}, "name": {name}}
	return call(ctx, c, http.MethodPost, "/api/v1/attempts?"+query.Encode(), "application/octet-stream", append([]byte{}, source...), isAttempt)
}

// Attempt returns an attempt as it is now.
func (c *Client) Attempt(ctx context.Context, id int64) (api.Attempt, error) {
	return call(ctx, c, http.MethodGet, "/api/v1"+api.Attempt{ID: id}.Path(), "", nil, isAttempt)
}

func isAttempt(a api.Attempt) bool { return a.ID != 0 }

// IsOutage reports whether an error is temporary, so that a retry may succeed.
func IsOutage(err error) bool {
	refusal, ok := errors.AsType[*api.Problem](err)
	return !ok || isRetryable(refusal.Status)
}
