package tree

import (
	"context"
	"io"

	"golang.org/x/text/transform"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/text/charset"
)

// ScanLines is Scan for a test that may have been saved on Windows. The file is
// hashed and opened as UTF-8 with no byte order mark, and with a line feed
// after every line, which is how programs and validators expect it.
func (t *Tree) ScanLines(ctx context.Context, name string) (problem.File, error) {
	at, _ := t.resolve(name)
	from := location{path: at, asLines: true}
	s, err := t.hash(ctx, from)
	if err != nil {
		return problem.File{}, err
	}
	if s.Binary {
		return problem.File{}, errs.Errorf(errs.Invalid, "%s is not UTF-8 text: %s", name, charset.Advice)
	}
	s.Path, t.paths[s.Hash] = name, from
	return s.File, nil
}

// location is where some contents are, and how they are read.
type location struct {
	path    string
	asLines bool
}

func (t *Tree) open(at location) (io.ReadCloser, error) {
	f, err := t.fsys.Open(at.path)
	if err != nil || !at.asLines {
		return f, err
	}
	return struct {
		io.Reader
		io.Closer
	}{transform.NewReader(charset.NewReader(f), &lineEnder{}), f}, nil
}

// lineEnder ends every line with one line feed.
type lineEnder struct{ afterReturn, inLine bool }

func (e *lineEnder) Reset() { *e = lineEnder{} }

func (e *lineEnder) Transform(dst, src []byte, atEOF bool) (written, read int, _ error) {
	for ; read < len(src) && written < len(dst); read++ {
		c := src[read]
		e.inLine = c != '\r' && c != '\n'
		switch {
		case e.inLine:
			dst[written] = c
			written++
		case c == '\r' || !e.afterReturn:
			dst[written] = '\n'
			written++
		}
		e.afterReturn = c == '\r'
	}
	if written == len(dst) {
		return written, read, transform.ErrShortDst
	}
	if atEOF && e.inLine {
		dst[written], e.inLine = '\n', false
		written++
	}
	return written, read, nil
}
