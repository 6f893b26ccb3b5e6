package httpx

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/files/tempfile"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A bodyGate receives requests' bodies. A body first arrives whole, on the disk
// unless it is small, and only then waits for its share of the memory budget. So
// a slow sender holds no memory.
type bodyGate struct {
	limit int64 // of one body

	mu      sync.Mutex
	spooled map[string]int // bodies on the disk, by visitor
}

// maxBody leaves room for a form's other fields beside the largest input.
const maxBody = puzzle.MaxBytes + 1<<20

const (
	maxUnspooled = 32 << 10 // stays in memory while it arrives
	maxSpools    = 8        // of one visitor at a time
	// perBodyByte is what a byte of an ordinary input becomes while it is judged.
	// The use case asks for more if the body turns out to need it.
	perBodyByte = 16
)

func newBodyGate(limit int64) *bodyGate {
	return &bodyGate{limit: limit, spooled: map[string]int{}}
}

// A bodyMeter counts the bytes of a body, and notes whether it may be compressed.
type bodyMeter struct {
	size       int64
	compressed bool
}

// Write looks for a byte of gzip's signature or of zip's, which no text holds.
func (s *bodyMeter) Write(p []byte) (int, error) {
	s.size += int64(len(p))
	s.compressed = s.compressed || bytes.IndexByte(p, 0x1f) >= 0 || bytes.IndexByte(p, 0x03) >= 0
	return len(p), nil
}

// receive calls next once the request's body has arrived and memory is free for it.
func (g *bodyGate) receive(c echo.Context, next echo.HandlerFunc) error {
	r := c.Request()
	if r.ContentLength > g.limit {
		return &http.MaxBytesError{Limit: g.limit}
	}
	var meter bodyMeter
	body := io.TeeReader(http.MaxBytesReader(c.Response().Writer, r.Body, g.limit), &meter)
	start, err := ReadAll(io.LimitReader(body, maxUnspooled+1), min(r.ContentLength, maxUnspooled))
	if err != nil {
		return Unreadable(err)
	}
	var whole io.Reader = bytes.NewReader(start)
	if len(start) > maxUnspooled {
		file, discard, err := g.spool(c, body)
		if err != nil {
			return err
		}
		defer discard()
		whole = io.MultiReader(whole, file)
	}
	// The server keeps its own request, to finish with the connection's body.
	r = r.WithContext(r.Context())
	r.Body, r.ContentLength = io.NopCloser(whole), meter.size
	c.SetRequest(r)

	size := perBodyByte * meter.size
	if meter.compressed { // it may unpack to any size
		size = budget.Large
	}
	if err := Reserve(c, size); err != nil {
		if WantsJSON(r) {
			return err
		}
		return OfferAgain(c, keepForm(r), err)
	}
	return next(c)
}

// spool copies the rest of a body to a temporary file, and returns it rewound.
func (g *bodyGate) spool(c echo.Context, body io.Reader) (_ io.Reader, discard func(), err error) {
	v := visitorOf(c)
	if g.count(v, +1) > maxSpools && v.mode != loginFree {
		g.count(v, -1)
		return nil, nil, TooSoon(c, time.Second, fmt.Sprintf("you have %d large uploads under way", maxSpools))
	}
	file, err := tempfile.New()
	if err != nil {
		g.count(v, -1)
		return nil, nil, fmt.Errorf("holding an upload: %w", err)
	}
	discard = func() {
		file.Close()
		g.count(v, -1)
	}
	if _, err = io.Copy(diskWriter{file.File}, body); err == nil {
		_, err = file.Seek(0, io.SeekStart)
	} else if errs.KindOf(err) != errs.Full {
		err = Unreadable(err)
	}
	if err != nil {
		discard()
		return nil, nil, err
	}
	return file, discard, nil
}

func (g *bodyGate) count(v *visitor, change int) int {
	g.mu.Lock()
	defer g.mu.Unlock()
	key := v.key()
	if g.spooled[key] += change; g.spooled[key] == 0 {
		delete(g.spooled, key)
	}
	return g.spooled[key]
}

// A diskWriter tells the disk's failures from the sender's.
type diskWriter struct{ file *os.File }

func (w diskWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	if err != nil {
		err = errs.Errorf(errs.Full, "holding an upload: %w", err)
	}
	return n, err
}
