package web_test

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/store/accountdb"
	"github.com/contestarchive/contest-archive/web"
)

const (
	clubPassword = "four words of mine"
	clubUpload   = "/api/v1/submissions?problem=floodit"
	clubBoard    = "1\n2\n12\n34\n"
)

// A club is an archive and its handler, for the tests of who gets in.
type club struct {
	t       *testing.T
	path    string
	archive *archive.Archive
	handler http.Handler
	ahead   atomic.Int64 // how far the archive's clock is set on

	mu  sync.Mutex
	log bytes.Buffer
}

func newClub(t *testing.T, options web.Options) *club {
	t.Helper()
	c := &club{t: t, path: filepath.Join(t.TempDir(), "club.db")}
	c.archive = c.open()
	options.Logger = slog.New(slog.NewTextHandler(c, &slog.HandlerOptions{Level: slog.LevelDebug}))
	c.handler = web.New(c.archive, options)
	return c
}

// open opens the club's file, as another process would.
func (c *club) open() *archive.Archive {
	now := func() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) }
	a, err := archive.Open(c.t.Context(), c.path, solvers.All(), archive.Options{Now: now})
	c.must(err)
	c.t.Cleanup(func() { c.must(a.Close()) })
	return a
}

func (c *club) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.log.Write(p)
}

func (c *club) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *club) add(name string, admin bool) accountdb.User {
	c.t.Helper()
	u, err := c.archive.Accounts.Add(c.t.Context(), account.Keeper, name, clubPassword, admin)
	c.must(err)
	return u
}

// A person sends requests from one address, and keeps the cookies of the replies.
type person struct {
	*club
	addr, host string
	header     http.Header
	cookies    map[string]*http.Cookie
}

// guest returns someone at the club's machine, with the headers given as names
// and values in turn.
func (c *club) guest(headers ...string) *person {
	p := &person{c, "127.0.0.1:5000", "localhost:8080", http.Header{}, map[string]*http.Cookie{}}
	for i := 0; i < len(headers); i += 2 {
		p.header.Add(headers[i], headers[i+1])
	}
	return p
}

func (c *club) signedIn(name string) *person {
	c.t.Helper()
	p := c.guest()
	p.signIn(name, clubPassword).is(http.StatusSeeOther)
	return p
}

func (c *club) script(u accountdb.User) *person {
	c.t.Helper()
	token, err := c.archive.Accounts.NewToken(c.t.Context(), account.ActorOf(u), "", 1)
	c.must(err)
	return c.guest("Authorization", "Bearer "+token)
}

func (p *person) send(method, path, contentType string, body io.Reader) heard {
	r := httptest.NewRequestWithContext(p.t.Context(), method, path, body)
	r.RemoteAddr, r.Host, r.Header = p.addr, p.host, p.header.Clone()
	r.Header.Set("Content-Type", contentType)
	for _, cookie := range p.cookies {
		r.AddCookie(cookie)
	}
	w := httptest.NewRecorder()
	p.handler.ServeHTTP(w, r)
	for _, line := range w.Header().Values("Set-Cookie") {
		cookie, err := http.ParseSetCookie(line)
		p.must(err)
		p.cookies[cookie.Name] = cookie
	}
	return heard{w, p.t}
}

func (p *person) get(path string) heard { return p.send(http.MethodGet, path, "", nil) }

// post sends a form with fields given as names and values in turn.
func (p *person) post(path string, fields ...string) heard {
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	return p.send(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

func (p *person) signIn(name, password string) heard {
	return p.post("/sign-in", "name", name, "password", password)
}

func (p *person) upload() heard {
	return p.send(http.MethodPost, clubUpload, "text/plain", strings.NewReader(clubBoard))
}

// heard is a reply.
type heard struct {
	*httptest.ResponseRecorder
	t *testing.T
}

// is checks the status, and texts that the body must hold.
func (h heard) is(status int, texts ...string) heard {
	h.t.Helper()
	if h.Code != status {
		h.t.Fatalf("status %d, want %d: %.2000s", h.Code, status, h.Body)
	}
	for _, text := range texts {
		if !strings.Contains(h.Body.String(), text) {
			h.t.Fatalf("no %q in: %s", text, h.Body)
		}
	}
	return h
}

func (h heard) lacks(text string) heard {
	h.t.Helper()
	if strings.Contains(h.Body.String(), text) {
		h.t.Fatalf("%q is in: %s", text, h.Body)
	}
	return h
}

func (h heard) with(header, want string) heard {
	h.t.Helper()
	if got := h.Header().Get(header); got != want {
		h.t.Fatalf("%s is %q, want %q", header, got, want)
	}
	return h
}

// find returns the first match of a pattern in the body.
func (h heard) find(pattern string) string {
	h.t.Helper()
	match := regexp.MustCompile(pattern).FindString(h.Body.String())
	if match == "" {
		h.t.Fatalf("nothing matches %s in: %s", pattern, h.Body)
	}
	return match
}

// submit posts a form, and follows the redirect that answers it.
func (p *person) submit(path string, fields ...string) heard {
	p.t.Helper()
	return p.get(p.post(path, fields...).is(http.StatusSeeOther).Header().Get("Location"))
}
