package unpack

import (
	"io"

	"github.com/dustin/go-humanize"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// MaxEntries is the limit on files and folders in an archive.
const MaxEntries = 10_000

// ErrTooLarge is the error for a file past [puzzle.MaxBytes].
var ErrTooLarge = errs.Errorf(errs.TooLarge, "the input is past the limit of %s, counted after unpacking", humanize.IBytes(puzzle.MaxBytes))

var errTooManyEntries = errs.Errorf(errs.TooLarge, "the archive is past the limit of %d entries", MaxEntries)

// limits holds what unpacking may still use.
type limits struct {
	bytes   int64 // of content
	entries int
	// work counts inflated bytes, kept or not. An oversized or damaged file uses only
	// work, so later files are still read, but many such files cannot take for ever.
	work int64
}

func newLimits() *limits {
	return &limits{bytes: puzzle.MaxBytes, entries: MaxEntries, work: 8 * puzzle.MaxBytes}
}

// read reads all of r, which is said to hold size bytes.
func (l *limits) read(r io.Reader, size int64) ([]byte, error) {
	if size < 0 || size > l.bytes || l.work <= 0 {
		return nil, ErrTooLarge
	}
	content := make([]byte, size)
	_, err := io.ReadFull(r, content)
	if err == nil { // a checksum is compared only when the reader reaches its end
		_, err = io.Copy(io.Discard, io.LimitReader(r, 1))
	}
	if err != nil {
		l.work -= size
		return nil, err
	}
	l.bytes -= size
	return content, nil
}

// meter returns a reader that charges what it reads to the limit on work.
func (l *limits) meter(r io.Reader) io.Reader { return meter{r, l} }

type meter struct {
	source io.Reader
	left   *limits
}

func (m meter) Read(p []byte) (int, error) {
	if m.left.work <= 0 {
		return 0, ErrTooLarge
	}
	n, err := m.source.Read(p)
	m.left.work -= int64(n)
	return n, err
}
