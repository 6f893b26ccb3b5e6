package web_test

import (
	"bytes"
	"io"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/contestarchive/contest-archive/internal/testing/pack"
	"github.com/contestarchive/contest-archive/web"
)

func TestEachUserHasTheirOwnRateLimits(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{UploadsPerHour: 2, SearchesPerHour: 1})
	browser, other := c.cast("member"), c.cast("other's token")
	u, err := c.archive.Accounts.Named(t.Context(), "member")
	c.must(err)
	script := c.script(u)
	browser.upload().is(201)
	script.upload().is(201)
	wait, _ := strconv.Atoi(script.upload().is(429, "limit on uploads").Header().Get("Retry-After"))
	if wait < 1 || wait > 1800 {
		t.Errorf("Retry-After is %d", wait)
	}
	browser.post("/submissions", "text", clubBoard).is(429, clubBoard, "Send it again")
	other.upload().is(201)

	script.post("/api/v1/submissions/1/analyses").is(202)
	for _, path := range []string{
		"/api/v1/submissions/1/analyses", "/api/v1/boards/1/analysis", "/boards/1/search", "/boards/1/hints", "/problems/slitherlink/puzzles",
	} {
		script.post(path).is(429, "limit on searches")
	}
	script.get("/api/v1/submissions/1/analyses").is(200)
}

func TestLoginFreeHasNoRateLimits(t *testing.T) {
	t.Parallel()
	p := newClub(t, web.Options{UploadsPerHour: 1}).guest()
	p.upload().is(201)
	p.upload().is(201)
}

func TestStrangersAreLimitedByNetwork(t *testing.T) {
	t.Parallel()
	p := newClub(t, web.Options{Open: true, UploadsPerHour: 1}).guest()
	for _, step := range []struct {
		addr   string
		status int
	}{
		{"192.0.2.1:1", 201}, {"[::ffff:192.0.2.1]:2", 429}, {"192.0.2.2:1", 201},
		{"[2001:db8::1]:1", 201}, {"[2001:db8::2]:1", 429}, {"[2001:db8:0:1::1]:1", 201},
	} {
		p.addr = step.addr
		p.upload().is(step.status)
	}
}

func TestABatchCountsByItsFiles(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{Open: true, UploadsPerHour: 3})
	packed := pack.Zip("a.in", clubBoard, "b.in", clubBoard, "c.in", clubBoard, "d.in", clubBoard)
	c.guest().send("POST", clubUpload, "", bytes.NewReader(packed)).is(201, "d.in")
	c.guest().upload().is(429)
}

func TestSlowSendersHoldUpNoOne(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{Open: true})
	large := clubBoard + strings.Repeat("\n", 300<<10)
	var senders sync.WaitGroup
	var lines []*io.PipeWriter
	for range 8 {
		r, w := io.Pipe()
		senders.Go(func() {
			if status := c.guest().send("POST", clubUpload, "", r).Code; status != 400 {
				t.Errorf("an upload that broke off got status %d", status)
			}
		})
		_, err := io.WriteString(w, large) // returns once the server has read it
		c.must(err)
		lines = append(lines, w)
	}

	c.guest().send("POST", clubUpload, "", strings.NewReader(large)).is(429, "under way").with("Retry-After", "1")
	c.guest().upload().is(201)
	other := c.guest()
	other.addr = "192.0.2.1:1"
	other.send("POST", clubUpload, "", strings.NewReader(large)).is(201, `"id":2`)
	if other.get("/api/v1/submissions/2/input").Body.String() != large {
		t.Error("the large upload was not stored whole")
	}

	for _, w := range lines {
		w.CloseWithError(io.ErrUnexpectedEOF)
	}
	senders.Wait()
	c.guest().send("POST", clubUpload, "", strings.NewReader(large)).is(201, `"id":3`)
}

func TestOnlyUploadsMayBeLarge(t *testing.T) {
	t.Parallel()
	endless := io.MultiReader(strings.NewReader(strings.Repeat("x", 7<<20))) // of no stated length
	newClub(t, web.Options{}).guest().send("POST", "/sign-in", "", endless).is(413, "6 MiB")
}
