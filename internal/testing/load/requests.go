package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// The client uses no proxy and follows no redirect, so it stays on loopback.
var client = &http.Client{
	Transport:     &http.Transport{MaxIdleConnsPerHost: connections, DisableCompression: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

var errBusy = errors.New("the server is busy")

// A request with a body is a POST.
type request struct {
	url, contentType string
	body             []byte
	gzip             bool // as a browser asks
}

// send copies the reply to w. Anything but success is an error.
func (r request) send(ctx context.Context, w io.Writer) error {
	method := http.MethodGet
	if r.body != nil {
		method = http.MethodPost
	}
	req, err := http.NewRequestWithContext(ctx, method, r.url, bytes.NewReader(r.body))
	if err != nil {
		return err
	}
	if r.contentType != "" {
		req.Header.Set("Content-Type", r.contentType)
	}
	if r.gzip {
		req.Header.Set("Accept-Encoding", "gzip")
	}
	response, err := client.Do(req)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusServiceUnavailable && response.Header.Get("Retry-After") != "" {
		return fmt.Errorf("%s %s: %w", method, r.url, errBusy)
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("%s %s: %s", method, r.url, response.Status)
	}
	_, err = io.Copy(w, response.Body)
	return err
}

// crowd sends requests on all the connections until next has no more, and
// returns how many were answered. It numbers them from first.
func crowd(ctx context.Context, first int, next func(n int) (request, bool)) (int, error) {
	var taken, answered atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range connections {
		group.Go(func() error {
			for {
				r, ok := next(first + int(taken.Add(1)) - 1)
				if !ok {
					return nil
				}
				if err := r.send(ctx, io.Discard); err != nil {
					return err
				}
				answered.Add(1)
			}
		})
	}
	err := group.Wait()
	return int(answered.Load()), err
}

// timings are how long some requests took, each sent alone.
type timings []time.Duration

func (t *timings) add(ctx context.Context, r request) error {
	start := time.Now()
	err := r.send(ctx, io.Discard)
	*t = append(*t, time.Since(start))
	return err
}

func (t timings) percentile(p int) time.Duration {
	return slices.Sorted(slices.Values(t))[(len(t)*p+99)/100-1]
}

func (t timings) String() string {
	return fmt.Sprintf("median %s, p99 %s", millis(t.percentile(50)), millis(t.percentile(99)))
}
