package web_test

import (
	"bytes"
	"encoding/json"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/web"
)

var (
	floodSample   = solvers.All()[0].Describe()
	slitherSample = solvers.All()[1].Describe()
)

// A testSite is the real server on a real database, with a clock to set.
type testSite struct {
	t        *testing.T
	path     string
	problems puzzle.Problems
	clock    atomic.Pointer[time.Time]
	archive  *archive.Archive
	server   *httptest.Server
	client   *http.Client
}

func newTestSite(t *testing.T, more ...puzzle.Problem) *testSite {
	t.Helper()
	jar, _ := cookiejar.New(nil)
	s := &testSite{
		t: t, path: filepath.Join(t.TempDir(), "archive.db"),
		problems: append(solvers.All(), more...), client: &http.Client{Jar: jar},
	}
	s.setClock("2026-03-31T12:00:00Z")
	s.start()
	t.Cleanup(s.stop)
	return s
}

func (s *testSite) start() {
	var err error
	s.archive, err = archive.Open(s.t.Context(), s.path, s.problems, archive.Options{Now: func() time.Time { return *s.clock.Load() }})
	if err != nil {
		s.t.Fatal(err)
	}
	s.server = httptest.NewServer(web.New(s.archive, web.Options{}))
}

func (s *testSite) stop() {
	s.server.Close()
	if err := s.archive.Close(); err != nil {
		s.t.Error(err)
	}
}

func (s *testSite) setClock(instant string) {
	now, err := time.Parse(time.RFC3339, instant)
	if err != nil {
		s.t.Fatal(err)
	}
	s.clock.Store(&now)
}

// A testReply is a whole response, after any redirects.
type testReply struct {
	t      *testing.T
	status int
	header http.Header
	url    string // path and query
	body   string
}

// send makes a request, with headers given as names and values in turn.
func (s *testSite) send(method, path, body string, headers ...string) testReply {
	s.t.Helper()
	request, err := http.NewRequest(method, s.server.URL+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := s.client.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return testReply{s.t, response.StatusCode, response.Header, response.Request.URL.RequestURI(), string(text)}
}

func (s *testSite) get(path string) testReply {
	s.t.Helper()
	return s.send(http.MethodGet, path, "")
}

// post sends a multipart form, given as names and values in turn. A name such as
// "files@a.in" is a file.
func (s *testSite) post(path string, fields ...string) testReply {
	s.t.Helper()
	body, contentType := multipartOf(fields...)
	return s.send(http.MethodPost, path, body, "Content-Type", contentType)
}

func multipartOf(fields ...string) (text, contentType string) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(fields); i += 2 {
		var part io.Writer
		if field, name, isFile := strings.Cut(fields[i], "@"); isFile {
			part, _ = form.CreateFormFile(field, name)
		} else {
			part, _ = form.CreateFormField(field)
		}
		_, _ = io.WriteString(part, fields[i+1])
	}
	form.Close()
	return body.String(), form.FormDataContentType()
}

// upload stores an input through the API.
func (s *testSite) upload(query, input string) (stored api.Submission) {
	s.t.Helper()
	s.send(http.MethodPost, "/api/v1/submissions?"+query, input).is(http.StatusCreated).decode(&stored)
	return stored
}

// listed returns the ids that the API lists for a query.
func (s *testSite) listed(query string) (ids []int64, next string) {
	s.t.Helper()
	var page struct {
		Submissions []api.Submission
		Next        string
	}
	s.get("/api/v1/submissions?" + query).is(http.StatusOK).decode(&page)
	for _, submission := range page.Submissions {
		ids = append(ids, submission.ID)
	}
	return ids, page.Next
}

func (r testReply) is(status int) testReply {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("%s: status %d, want %d:\n%.2000s", r.url, r.status, status, r.text())
	}
	return r
}

func (r testReply) decode(into any) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.body), into); err != nil {
		r.t.Fatalf("%s: %v in %s", r.url, err, r.body)
	}
}

var htmlTag = regexp.MustCompile(`<[^>]*>`)

// text returns what a reader sees of a page, or any other body as it is.
func (r testReply) text() string {
	if !strings.HasPrefix(r.header.Get("Content-Type"), "text/html") {
		return r.body
	}
	return strings.Join(strings.Fields(html.UnescapeString(htmlTag.ReplaceAllString(r.body, " "))), " ")
}

// has checks that each text is in the body, or in what a reader sees of it.
func (r testReply) has(texts ...string) testReply {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.body, text) && !strings.Contains(r.text(), text) {
			r.t.Errorf("%s lacks %q:\n%.3000s", r.url, text, r.text())
		}
	}
	return r
}

func (r testReply) lacks(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(r.body, text) {
			r.t.Errorf("%s has %q:\n%.3000s", r.url, text, r.text())
		}
	}
}
