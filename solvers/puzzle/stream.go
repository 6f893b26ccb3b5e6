package puzzle

import (
	"errors"
	"io"
)

// ErrNotClean is the error of a [Stream] for anything but a well-formed input with the
// contest's spacing. [Parse] can tell what is wrong with it, if anything.
var ErrNotClean = errors.New("the input is not clean")

// WindowSize is how much text a [Stream] takes at a time. It holds the largest case.
const WindowSize = 128 << 10

// A Window is the memory of some cases of a [Stream]: their text, and what they have
// taken with [Reader.Alloc]. Using it again spares the garbage collector.
type Window struct{ text, room [WindowSize]byte }

// A Stream is [Parse] for a clean input that is too large to hold: it reads the cases
// a window of text at a time. It is not safe for concurrent use.
type Stream struct {
	problem   Problem
	source    io.Reader
	r         Reader // of the last window, at the first case that did not fit it
	announced int
}

// NewStream returns a Stream of an input of p.
func NewStream(p Problem, source io.Reader) *Stream { return &Stream{problem: p, source: source} }

// Notes returns what the contest would not have allowed in the cases so far.
func (s *Stream) Notes() []string { return s.r.notes }

// Next reads into window, and returns the cases that end in it, or [io.EOF] with the
// last of them. They are good until the window is used again.
func (s *Stream) Next(window *Window) (cases []Case, err error) {
	// The space before the rest comes along, as it says whether a line starts there.
	r, space := &s.r, min(s.r.offset, 1)
	kept := copy(window.text[:], r.text[r.offset-space:])
	n, err := io.ReadFull(s.source, window.text[kept:])
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, err
	}
	isLast := err != nil
	r.text, r.offset, r.room = window.text[:kept+n], space, window.room[:]
	if s.announced == 0 {
		if s.announced, err = r.readCount(s.problem); err != nil || !r.More() {
			return nil, ErrNotClean
		}
	}
	for r.current < s.announced {
		before := *r
		r.current++
		c, err := s.problem.ReadCase(r)
		// A case is whole only if something follows it.
		if err != nil || !r.More() && !isLast {
			*r = before
			break
		}
		cases = append(cases, c)
	}

	switch ended := r.current == s.announced; {
	case r.layout != Layout{}, len(cases) == 0, ended != isLast:
		return nil, ErrNotClean
	case !ended:
		return cases, nil
	case r.More() || r.text[len(r.text)-1] != '\n':
		return nil, ErrNotClean
	}
	return cases, io.EOF
}
