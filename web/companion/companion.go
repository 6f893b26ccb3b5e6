// Package companion receives problems from Competitive Companion, a browser
// extension that reads a judge's page and posts it as JSON to ports of localhost.
//
// Any web page can send a request there too. A browser names the page in Origin,
// and asks before it sends JSON for one, so both are checked; so is Host, which
// gives away a page whose own name has been pointed at this machine.
package companion

import (
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/contestarchive/contest-archive/internal/problem/plain"
)

// The bounds on one problem.
const (
	maxBody    = 16 << 20
	maxSamples = 1000
)

// task is the part of what the extension sends that is used.
type task struct {
	Name, Group, URL string
	Interactive      bool
	// The limits are in megabytes and milliseconds, and null if the page has none.
	MemoryLimit, TimeLimit float64
	Tests                  []plain.Example
	Input, Output          struct{ Type, FileName string }
}

// Handler calls save with each problem, one at a time, and refused with the
// reason for each request that brings none.
func Handler(save func(plain.Draft) error, refused func(error)) http.Handler {
	var one sync.Mutex
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		draft, status, err := read(w, r)
		one.Lock()
		defer one.Unlock()
		if err == nil {
			status, err = http.StatusInternalServerError, save(draft)
		}
		if err != nil {
			refused(err)
			http.Error(w, http.StatusText(status), status)
		}
	})
}

func read(w http.ResponseWriter, r *http.Request) (_ plain.Draft, status int, _ error) {
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch origin := r.Header.Get("Origin"); {
	case origin != "" && !isExtension(origin):
		return plain.Draft{}, http.StatusForbidden, fmt.Errorf("it came from a web page, %.100q, and not from the extension", origin)
	case !IsLoopback((&url.URL{Host: r.Host}).Hostname()):
		return plain.Draft{}, http.StatusForbidden, fmt.Errorf("it was for %.100q, and not for localhost", r.Host)
	case r.Method != http.MethodPost:
		w.Header().Set("Allow", http.MethodPost)
		return plain.Draft{}, http.StatusMethodNotAllowed, errors.New("it was not a POST")
	case mediaType != "application/json":
		return plain.Draft{}, http.StatusUnsupportedMediaType, errors.New("its Content-Type was not application/json")
	}
	var t task
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody)).Decode(&t)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge || len(t.Tests) > maxSamples {
		return plain.Draft{}, http.StatusRequestEntityTooLarge, fmt.Errorf("it was past the limit of %d MiB and %d samples", maxBody>>20, maxSamples)
	}
	if err != nil || strings.TrimSpace(t.Name) == "" {
		return plain.Draft{}, http.StatusBadRequest, errors.New("it was not the JSON of a problem with a name")
	}
	return t.draft(), http.StatusOK, nil
}

func (t task) draft() plain.Draft {
	// A limit that was misread from the page is left out.
	plausible := func(limit float64) float64 {
		if limit < 1 || limit > 1e6 {
			return 0
		}
		return limit
	}
	// Such a judge has people run their programs themselves, and upload the output.
	if t.Input.Type == "regex" {
		t.Output.FileName = ""
	}
	return plain.Draft{
		Name: t.Name, Source: t.Group, URL: t.URL, Interactive: t.Interactive, Samples: t.Tests,
		TimeLimit: time.Duration(plausible(t.TimeLimit)) * time.Millisecond, MemoryMiB: int64(plausible(t.MemoryLimit)),
		InputFile: t.Input.FileName, OutputFile: t.Output.FileName,
	}
}

func isExtension(origin string) bool {
	scheme, _, _ := strings.Cut(origin, "://")
	return slices.Contains([]string{"chrome-extension", "moz-extension", "safari-web-extension"}, scheme)
}

// IsLoopback reports whether a host's name or address is this machine's own.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}
