package httpx

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/budget"
)

func TestBodyGateAdmitsWhatItHasRoomFor(t *testing.T) {
	text := func(size int) string { return strings.Repeat("1", size) }
	for name, test := range map[string]struct {
		bodies   []string
		admitted int64
	}{
		"large ones share":            {[]string{text(3 << 20), text(3 << 20), text(3 << 20)}, 2},
		"a very large one is alone":   {[]string{text(9 << 20), text(1 << 20)}, 1},
		"a compressed one is alone":   {[]string{"\x1f\x8b", "PK\x03\x04"}, 1},
		"small ones pass those above": {[]string{"\x1f\x8b", "\x1f\x8b", text(10), text(256 << 10)}, 3},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				g, memory, done := newBodyGate(maxBody), budget.New(), make(chan struct{})
				var admitted atomic.Int64
				for _, body := range test.bodies {
					c := echo.New().NewContext(httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)), httptest.NewRecorder())
					c.Set(visitorKey, &visitor{server: &server{Config: Config{Memory: memory}}})
					go func() {
						handle := func(echo.Context) error { admitted.Add(1); <-done; return c.Request().Context().Err() }
						if err := withBudget(memory)(func(c echo.Context) error { return g.receive(c, handle) })(c); err != nil {
							t.Error(err)
						}
					}()
					synctest.Wait()
				}
				if got := admitted.Load(); got != test.admitted {
					t.Errorf("admitted %d at once, want %d", got, test.admitted)
				}
				close(done)
				synctest.Wait()
				if got := admitted.Load(); got != int64(len(test.bodies)) || len(g.spooled) > 0 {
					t.Errorf("admitted %d in the end, with %v on the disk", got, g.spooled)
				}
			})
		})
	}
}
