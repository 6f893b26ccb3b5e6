package intake

import (
	"fmt"
	"io"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// MaxEntries is the limit on files and folders in an archive.
const MaxEntries = 10_000

var errTooManyEntries = fmt.Errorf("the archive is past the limit of %d entries", MaxEntries)

// An allowance is what unpacking may still use.
type allowance struct {
	bytes   int64 // of content
	entries int
	// work is bytes to inflate. A file that is too large or damaged costs work and
	// no content, so it spoils no other, yet a heap of them cannot take for ever.
	work int64
}

func newAllowance() *allowance {
	return &allowance{bytes: puzzle.MaxBytes, entries: MaxEntries, work: 8 * puzzle.MaxBytes}
}

// read reads all of r, which is said to hold size bytes.
func (a *allowance) read(r io.Reader, size int64) ([]byte, error) {
	if size < 0 || size > a.bytes || a.work <= 0 {
		return nil, ErrTooLarge
	}
	content := make([]byte, size)
	_, err := io.ReadFull(r, content)
	if err == nil { // a checksum is compared only when the reader reaches its end
		_, err = io.Copy(io.Discard, io.LimitReader(r, 1))
	}
	if err != nil {
		a.work -= size
		return nil, err
	}
	a.bytes -= size
	return content, nil
}

// meter returns a reader that charges what it reads to the allowance's work.
func (a *allowance) meter(r io.Reader) io.Reader { return meter{r, a} }

type meter struct {
	source io.Reader
	left   *allowance
}

func (m meter) Read(p []byte) (int, error) {
	if m.left.work <= 0 {
		return 0, ErrTooLarge
	}
	n, err := m.source.Read(p)
	m.left.work -= int64(n)
	return n, err
}
