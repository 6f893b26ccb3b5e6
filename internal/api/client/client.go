// Package client calls a running archive's API, for the commands that take
// --server.
package client

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/api"
)

// How a request is retried. A broken connection or a busy gateway gets a few
// tries; a server that names a time is waited for, up to a total.
const (
	maxFailures = 4
	firstPause  = 200 * time.Millisecond
	maxWaiting  = 10 * time.Minute
)

// A Client calls one archive.
type Client struct {
	base, token string
	http        *http.Client
	// Waiting, if set, is told before a pause that the server asked for.
	Waiting func(pause time.Duration, reason string)
}

// New returns a client for the archive at an address. The token may be empty.
func New(address, token string) (*Client, error) {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("%q is not a server's address, such as http://127.0.0.1:8080", address)
	}
	u.RawQuery, u.Fragment = "", ""
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout = maxWaiting
	return &Client{
		base: strings.TrimSuffix(strings.TrimRight(u.String(), "/"), "/api/v1"), token: strings.TrimSpace(token),
		// Following a redirect would turn an upload into a GET, which succeeds.
		http: &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
	}, nil
}

// URL returns the address of the page with a path.
func (c *Client) URL(path string) string { return c.base + path }

// call sends a request, and decodes the reply as [decode] does.
func call[T any](ctx context.Context, c *Client, method, path, contentType string, body []byte, valid func(T) bool) (reply T, err error) {
	response, err := c.do(ctx, method, path, contentType, body)
	if err != nil {
		return reply, err
	}
	defer response.Body.Close()
	return decode(c, response, valid)
}

// decode reads a reply. Valid tells an archive's JSON from that of another
// server, which may decode too.
func decode[T any](c *Client, response *http.Response, valid func(T) bool) (reply T, err error) {
	if json.NewDecoder(response.Body).Decode(&reply) != nil || !valid(reply) {
		return reply, c.notArchive()
	}
	return reply, nil
}

// do sends a request until it gets a lasting answer. Every try carries the same
// Idempotency-Key, so an upload whose reply was lost is not stored twice. A
// refusal is an [*api.Problem].
func (c *Client) do(ctx context.Context, method, path, contentType string, body []byte) (*http.Response, error) {
	key, failures, waited := rand.Text(), 0, time.Duration(0)
	for {
		request, err := http.NewRequestWithContext(ctx, method, c.base+path, bytes.NewReader(body))
		if err != nil {
			return nil, err
		}
		if body != nil {
			request.Header.Set("Content-Type", contentType)
			request.Header.Set("Idempotency-Key", key)
		}
		c.authorise(request)
		response, err := c.http.Do(request)
		pause, asked := firstPause<<failures, false
		switch {
		case err != nil:
			err = fmt.Errorf("cannot reach %s: %w", c.base, errors.Unwrap(err))
		case response.StatusCode < http.StatusMultipleChoices:
			return response, nil
		case !isRetryable(response.StatusCode):
			return nil, refusal(response)
		default:
			err = refusal(response)
			if after, ok := retryAfter(response); ok {
				pause, asked = after, true
			}
		}
		if !asked {
			failures++
		}
		if waited += pause; failures == maxFailures || waited > maxWaiting {
			return nil, err
		}
		if asked && c.Waiting != nil {
			c.Waiting(pause, err.Error())
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func isRetryable(status int) bool {
	return status == http.StatusTooManyRequests || status >= http.StatusBadGateway && status <= http.StatusGatewayTimeout
}

func (c *Client) authorise(request *http.Request) {
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
}

func retryAfter(response *http.Response) (time.Duration, bool) {
	text := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseInt(text, 10, 32); err == nil {
		return max(time.Duration(seconds)*time.Second, firstPause), true
	}
	at, err := http.ParseTime(text)
	return max(time.Until(at), firstPause), err == nil
}

// refusal reads and closes a reply that is no success.
func refusal(response *http.Response) error {
	defer response.Body.Close()
	var problem api.Problem
	if json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&problem) != nil || problem.Detail == "" {
		problem.Detail = "the server answered " + response.Status
		if to := response.Header.Get("Location"); to != "" {
			problem.Detail += ", and points to " + to
		}
	}
	if problem.Status = response.StatusCode; problem.Status == http.StatusUnauthorized {
		problem.Detail += " (give it with --token, or in ARCHIVE_TOKEN)"
	}
	return &problem
}

func (c *Client) notArchive() error {
	return fmt.Errorf("%s did not answer as an archive does", c.base)
}
