package program

import (
	"bytes"
	"errors"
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
	child   []*os.File // what the program gets
	opened  []*os.File // those of them that are ours to close
	ours    []*os.File // the ends that we read
	readers sync.WaitGroup

	stdout   bytes.Buffer
	overflow bool
	err      error // from writing the output
	stderr   excerpt
}

// open starts reading. It calls stop if the output passes its limit or cannot be written.
func (s *streams) open(j job, sandboxed bool, stop func()) error {
	var err error
	switch {
	case j.party != nil:
		s.child = []*os.File{j.party.in.reader, j.party.out.writer}
	case j.control != nil:
		s.child = []*os.File{j.control}
	default:
		err = s.openInput(j.stdin, sandboxed)
	}
	if err == nil && j.party == nil {
		err = s.openOutput(func(r io.Reader) { s.copyOutput(j, r, stop) })
	}
	if err != nil {
		return err
	}
	// An error on a pipe only says that the program has gone.
	return s.openOutput(func(r io.Reader) { _ = copyStream(&s.stderr, r) })
}

// openInput hands over a regular file as it is, except in the sandbox: there
// /dev/stdin would be a way to write to it.
func (s *streams) openInput(stdin io.Reader, sandboxed bool) error {
	if f, ok := stdin.(*os.File); ok && !sandboxed && isRegular(f) {
		s.child = append(s.child, f)
		return nil
	}
	if stdin == nil {
		stdin = bytes.NewReader(nil)
	}
	in, err := process.Input(stdin)
	if err != nil {
		return fmt.Errorf("preparing the program's input: %w", err)
	}
	s.child, s.opened = append(s.child, in), append(s.opened, in)
	return nil
}

func isRegular(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode().IsRegular()
}

func (s *streams) openOutput(read func(io.Reader)) error {
	r, w, err := os.Pipe()
	if err != nil {
		return err
	}
	s.child, s.opened, s.ours = append(s.child, w), append(s.opened, w), append(s.ours, r)
	s.readers.Go(func() { read(r) })
	return nil
}

func (s *streams) copyOutput(j job, from io.Reader, stop func()) {
	to := j.stdout
	if to == nil {
		to = &s.stdout
	}
	if err := copyStream(to, io.LimitReader(from, j.limits.Output)); err != nil && !errors.Is(err, os.ErrClosed) {
		s.err = err
	} else if n, _ := from.Read(make([]byte, 1)); n > 0 {
		s.overflow = true
	}
	if s.err != nil || s.overflow {
		stop()
	}
}

// copyBuffers spare a quick run the clearing and collecting of its own.
var copyBuffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

func copyStream(to io.Writer, from io.Reader) error {
	buffer, _ := copyBuffers.Get().(*[32 << 10]byte)
	defer copyBuffers.Put(buffer)
	_, err := io.CopyBuffer(to, struct{ io.Reader }{from}, buffer[:]) // a file's WriteTo would make its own
	return err
}

// close reads what is left, once the program has ended.
func (s *streams) close() {
	closeAll(s.opened)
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
