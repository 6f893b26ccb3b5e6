package program

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
)

// drainTime bounds the wait for a process that escaped, outside the sandbox,
// and still holds the output open.
const drainTime = 10 * time.Second

// streams are the standard input, output and error of one run.
type streams struct {
	child   []*os.File
	ours    []*os.File
	readers sync.WaitGroup

	stdout   bytes.Buffer
	overflow bool
	stderr   excerpt
}

// open starts reading. It calls stop if the output passes its limit.
func (s *streams) open(stdin []byte, limit int64, stop func()) error {
	in, err := process.Input(stdin)
	if err != nil {
		return err
	}
	s.child = append(s.child, in)
	for range 2 {
		r, w, err := os.Pipe()
		if err != nil {
			return err
		}
		s.ours, s.child = append(s.ours, r), append(s.child, w)
	}
	// An error on a pipe only says that the program has gone.
	s.readers.Go(func() {
		if n, _ := s.stdout.ReadFrom(io.LimitReader(s.ours[0], limit+1)); n > limit {
			s.stdout.Truncate(int(limit))
			s.overflow = true
			stop()
		}
	})
	s.readers.Go(func() { _, _ = io.Copy(&s.stderr, s.ours[1]) })
	return nil
}

// close reads what is left, once the program has ended.
func (s *streams) close() {
	closeAll(s.child)
	giveUp := time.AfterFunc(drainTime, func() { closeAll(s.ours) })
	s.readers.Wait()
	giveUp.Stop()
	closeAll(s.ours)
}

func closeAll(files []*os.File) {
	for _, f := range files {
		f.Close()
	}
}

// An excerpt keeps the start and the end of what is written to it.
type excerpt struct {
	keep       int // bytes at each end
	head, tail []byte
	total      int64
}

func (e *excerpt) Write(p []byte) (int, error) {
	e.total += int64(len(p))
	n := min(len(p), e.keep-len(e.head))
	e.head = append(e.head, p[:n]...)
	e.tail = append(e.tail, p[n:]...)
	if extra := len(e.tail) - e.keep; extra > 0 {
		e.tail = append(e.tail[:0], e.tail[extra:]...)
	}
	return len(p), nil
}

// String marks the cut, and makes it between lines where one ends nearby.
func (e *excerpt) String() string {
	head, tail := string(e.head), string(e.tail)
	if e.total > int64(len(head)+len(tail)) {
		if i := strings.LastIndexByte(head, '\n'); i >= e.keep/2 {
			head = head[:i+1]
		}
		if i := strings.IndexByte(tail, '\n'); i < e.keep/2 {
			tail = tail[i+1:]
		}
		cut := humanize.Comma(e.total - int64(len(head)+len(tail)))
		head = fmt.Sprintf("%s\n[... %s bytes left out ...]\n", strings.TrimSuffix(head, "\n"), cut)
	}
	return strings.ToValidUTF8(head+tail, "\uFFFD")
}
