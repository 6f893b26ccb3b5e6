package web

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A lobby bounds the memory of uploads in flight. A body first arrives whole, on
// the disk unless it is small, and only then waits for room in memory. So room
// is held for as long as the server takes, never for as long as a sender does.
// Light bodies have room of their own, and do not queue behind heavy ones.
type lobby struct {
	limit        int64 // of one body
	light, heavy *semaphore.Weighted

	mu      sync.Mutex
	spooled map[string]int // bodies on the disk, by visitor
}

// maxBody leaves room for a form's other fields beside the largest input.
const maxBody = puzzle.MaxBytes + 1<<20

const (
	smallBody = 32 << 10  // stays in memory while it arrives
	lightBody = 256 << 10 // holds any input that the contests allow
	lightRoom = 2 << 20
	heavyRoom = 8 << 20 // a larger body takes all of it, and so runs alone
	maxSpools = 8       // of one visitor at a time
)

func newLobby(limit int64) *lobby {
	return &lobby{limit: limit, light: semaphore.NewWeighted(lightRoom), heavy: semaphore.NewWeighted(heavyRoom), spooled: map[string]int{}}
}

// A scale weighs the bytes that are written to it.
type scale struct {
	size   int64
	packed bool
}

// Write looks for a byte of gzip's signature or of zip's, which no text holds.
func (s *scale) Write(p []byte) (int, error) {
	s.size += int64(len(p))
	s.packed = s.packed || bytes.IndexByte(p, 0x1f) >= 0 || bytes.IndexByte(p, 0x03) >= 0
	return len(p), nil
}

// receive calls next once the request's body has arrived and has room.
func (l *lobby) receive(c echo.Context, next echo.HandlerFunc) error {
	r := c.Request()
	if r.ContentLength > l.limit {
		return &http.MaxBytesError{Limit: l.limit}
	}
	var weight scale
	body := io.TeeReader(http.MaxBytesReader(c.Response().Writer, r.Body, l.limit), &weight)
	start, err := readPart(io.LimitReader(body, smallBody+1), min(r.ContentLength, smallBody))
	if err != nil {
		return unreadable(err)
	}
	var whole io.Reader = bytes.NewReader(start)
	if len(start) > smallBody {
		file, discard, err := l.spool(c, body)
		if err != nil {
			return err
		}
		defer discard()
		whole = io.MultiReader(whole, file)
	}
	// The server keeps its own request, to finish with the connection's body.
	r = r.WithContext(r.Context())
	r.Body, r.ContentLength = io.NopCloser(whole), weight.size
	c.SetRequest(r)

	room, share := l.light, weight.size
	if weight.packed { // it may unpack to any size
		room, share = l.heavy, heavyRoom
	} else if weight.size > lightBody {
		room, share = l.heavy, min(weight.size, heavyRoom)
	}
	if err := room.Acquire(r.Context(), share); err != nil {
		return err
	}
	leave := sync.OnceFunc(func() { room.Release(share) })
	defer leave()
	c.Response().Before(leave) // nor may a slow reader of the reply hold it
	return next(c)
}

// spool copies the rest of a body to a temporary file, and returns it rewound.
func (l *lobby) spool(c echo.Context, body io.Reader) (_ io.Reader, discard func(), err error) {
	v := visitorOf(c)
	if l.count(v, +1) > maxSpools && v.mode != loginFree {
		l.count(v, -1)
		return nil, nil, tooSoon(c, time.Second, fmt.Sprintf("you have %d large uploads under way", maxSpools))
	}
	file, err := os.CreateTemp("", "archive-upload-")
	if err != nil {
		l.count(v, -1)
		return nil, nil, fmt.Errorf("holding an upload: %w", err)
	}
	// Where an open file can be removed, not even a crash leaves it behind.
	removed := os.Remove(file.Name()) == nil
	discard = func() {
		file.Close()
		if !removed {
			os.Remove(file.Name())
		}
		l.count(v, -1)
	}
	if _, err = io.Copy(diskWriter{file}, body); err == nil {
		_, err = file.Seek(0, io.SeekStart)
	} else if archive.KindOf(err) != archive.Full {
		err = unreadable(err)
	}
	if err != nil {
		discard()
		return nil, nil, err
	}
	return file, discard, nil
}

func (l *lobby) count(v *visitor, change int) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	key := v.key()
	if l.spooled[key] += change; l.spooled[key] == 0 {
		delete(l.spooled, key)
	}
	return l.spooled[key]
}

// A diskWriter tells the disk's failures from the sender's.
type diskWriter struct{ file *os.File }

func (w diskWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	if err != nil {
		err = archive.Errorf(archive.Full, "holding an upload: %w", err)
	}
	return n, err
}
