package httpx

import (
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/budget"
)

// A slowConnection takes a time for each byte, and fails once it is given a deadline.
type slowConnection struct {
	http.ResponseWriter
	perByte time.Duration
	broken  chan struct{}
}

func (c slowConnection) SetWriteDeadline(time.Time) error { close(c.broken); return nil }

func (c slowConnection) Write(p []byte) (int, error) {
	select {
	case <-time.After(c.perByte * time.Duration(len(p))):
		return len(p), nil
	case <-c.broken:
		return 0, os.ErrDeadlineExceeded
	}
}

// serveLarge answers with 16 MiB, and holds all the memory for large work meanwhile.
func serveLarge(memory *budget.Budget, w http.ResponseWriter, piece int) error {
	c := echo.New().NewContext(httptest.NewRequest(http.MethodGet, "/api/v1/large", nil), w)
	c.Set(visitorKey, &visitor{server: &server{Config: Config{Memory: memory}}})
	err := withBudget(memory)(func(c echo.Context) error {
		err := Reserve(c, budget.Large)
		for data := make([]byte, piece); err == nil && c.Response().Size < 16<<20; {
			_, err = c.Response().Write(data)
		}
		return err
	})(c)
	if err != nil && !c.Response().Committed {
		fail(err, c)
	}
	return err
}

func TestASlowReaderHoldsUpNoOneForLong(t *testing.T) {
	for name, test := range map[string]struct {
		perByte        time.Duration
		piece          int
		waiter, broken bool
		status         int // the waiter's
	}{
		"stalled":                 {time.Second, 16 << 20, true, true, http.StatusOK},
		"trickling":               {20 * time.Microsecond, 4 << 10, true, true, http.StatusOK},
		"slow, with no one after": {time.Millisecond, 64 << 10, false, false, 0},
		"long, but quick enough":  {4 * time.Microsecond, 64 << 10, true, false, http.StatusServiceUnavailable},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				memory, first := budget.New(), make(chan error)
				go func() {
					first <- serveLarge(memory, slowConnection{httptest.NewRecorder(), test.perByte, make(chan struct{})}, test.piece)
				}()
				synctest.Wait()
				if test.waiter {
					start, reply := time.Now(), httptest.NewRecorder()
					err := serveLarge(memory, reply, 16<<20)
					if refused := err != nil; reply.Code != test.status || refused != (reply.Header().Get("Retry-After") != "") {
						t.Errorf("the waiter got %d, %v, %v", reply.Code, reply.Header(), err)
					} else if !refused && time.Since(start) > 2*readerTime {
						t.Errorf("the waiter waited for %v", time.Since(start))
					}
				}
				if err := <-first; test.broken != (err != nil) {
					t.Errorf("the slow reader got %v", err)
				}
			})
		})
	}
}
