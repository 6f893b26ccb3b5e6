package httpx

import (
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/budget"
)

const (
	// memoryWait is how long a request waits for memory. It then gets status 503.
	memoryWait = 30 * time.Second
	retryAfter = "5" // seconds

	// While others wait for its memory, a reply is broken off unless its reader
	// takes readerBytes within readerTime.
	readerBytes = 1 << 20
	readerTime  = 5 * time.Second
)

var errSlowReader = errors.New("the reply was read too slowly while others waited for its memory")

// withBudget makes each request one piece of work in a budget.
func withBudget(memory *budget.Budget) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			ctx, work := memory.Begin(c.Request().Context(), memoryWait)
			defer work.End()
			c.SetRequest(c.Request().WithContext(ctx))
			c.Response().Writer = &replyWriter{ResponseWriter: c.Response().Writer, work: work}
			return next(c)
		}
	}
}

// Reserve waits until the request may hold size bytes in all, and keeps them until
// its reply is sent. A handler calls it before it builds a large page or picture.
func Reserve(c echo.Context, size int64) error {
	_, _, err := visitorOf(c).server.Memory.Acquire(c.Request().Context(), size) // withBudget releases it
	return err
}

// A replyWriter keeps a slow reader from holding memory that others wait for.
type replyWriter struct {
	http.ResponseWriter
	work *budget.Work

	sent    int           // towards the next readerBytes
	blocked time.Duration // in sending them
}

// Unwrap is for [http.ResponseController].
func (w *replyWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *replyWriter) WriteHeader(status int) {
	if status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", retryAfter)
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w *replyWriter) Write(p []byte) (written int, err error) {
	if holds, _ := w.work.Holds(); !holds {
		return w.ResponseWriter.Write(p)
	}
	for piece := range slices.Chunk(p, readerBytes/4) {
		if w.blocked > readerTime && w.othersWait() {
			return written, errSlowReader
		}
		start, stop := time.Now(), w.watch(readerTime-w.blocked)
		n, err := w.ResponseWriter.Write(piece)
		stop()
		if written += n; err != nil {
			return written, err
		}
		w.blocked += time.Since(start)
		if w.sent += n; w.sent >= readerBytes {
			w.sent, w.blocked = 0, 0
		}
	}
	return written, nil
}

func (w *replyWriter) othersWait() bool {
	_, wait := w.work.Holds()
	return wait
}

// watch breaks off the write under way once it has taken its time and others wait.
func (w *replyWriter) watch(allowed time.Duration) (stop func()) {
	const interval = time.Second
	var (
		mu    sync.Mutex
		timer *time.Timer // nil once stopped
	)
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(max(allowed, interval), func() {
		mu.Lock()
		defer mu.Unlock()
		switch {
		case timer == nil:
		case w.othersWait():
			// A writer without deadlines has no connection to wait for.
			_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now())
		default:
			timer.Reset(interval)
		}
	})
	return func() {
		mu.Lock()
		defer mu.Unlock()
		timer.Stop()
		timer = nil
	}
}
