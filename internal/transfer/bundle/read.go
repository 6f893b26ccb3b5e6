package bundle

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/files/tempfile"
)

var errNotBundle = errors.New("this is not a bundle: 'archive export --format bundle' writes one, and 'archive submit' takes inputs")

// A Bundle is a file that has been read to its end and found whole.
type Bundle struct {
	file  io.ReadSeeker
	start int64
	spool *tempfile.File // the copy of a stream, or nil
}

// Open reads all of a bundle, and returns an error unless it is whole. A checksum
// comes only at the end, so nothing in it can be trusted before that. A stream is
// copied to a temporary file. Open also takes a bundle that was unpacked, as some
// browsers do.
func Open(r io.Reader) (b *Bundle, err error) {
	b = &Bundle{}
	if file, ok := r.(io.ReadSeeker); ok {
		if b.start, err = file.Seek(0, io.SeekCurrent); err == nil {
			b.file = file
		}
	}
	if b.file == nil {
		if b.spool, err = tempfile.New(); err != nil {
			return nil, err
		}
		b.file, r = b.spool, io.TeeReader(r, b.spool)
	}
	if err := readLines(r, func(line) bool { return true }); err != nil {
		b.Close()
		return nil, errs.Wrap(errs.Invalid, err)
	}
	return b, nil
}

// Close removes the temporary file, if there is one.
func (b *Bundle) Close() {
	if b.spool != nil {
		b.spool.Close()
	}
}

// Submissions yields the bundle's submissions in order, each whole.
func (b *Bundle) Submissions(yield func(Submission, error) bool) {
	var current *Submission
	_, err := b.file.Seek(b.start, io.SeekStart)
	if err == nil {
		err = readLines(b.file, func(l line) bool {
			switch {
			case l.More != nil:
				current.extend(l.More)
				return true
			case current != nil && !l.Withdrawn && !yield(*current, nil):
				return false
			}
			current = l.Submission
			return true
		})
	}
	if err != nil {
		yield(Submission{}, err)
	}
}

func (s *Submission) extend(m *more) {
	s.Input, s.Answer = append(s.Input, m.Input...), append(s.Answer, m.Answer...)
	if n := len(s.Judgements); n > 0 {
		s.Judgements[n-1].Cases = append(s.Judgements[n-1].Cases, m.Cases...)
	}
	s.Judgements = append(s.Judgements, m.Judgements...)
}

// readLines passes each line after the header to take, until that returns false.
func readLines(r io.Reader, take func(line) bool) error {
	text, err := unpack(r)
	if err != nil {
		return errNotBundle
	}
	version, err := readHeader(text)
	if err != nil {
		return err
	}
	lines, digest := json.NewDecoder(text), sha256.New()
	for count, inSubmission := 0, false; ; {
		var (
			raw  json.RawMessage
			next line
		)
		if err = lines.Decode(&raw); err == nil {
			err = json.Unmarshal(raw, &next)
		}
		switch {
		case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
			return errors.New("the bundle is cut short, so nothing was imported: export or copy it again")
		case err != nil:
			return damaged("at submission %d (%v)", count+1, err)
		case next.Submission != nil:
			count, inSubmission = count+1, true
		case next.More != nil && inSubmission:
		case next.Withdrawn && inSubmission:
			count, inSubmission = count-1, false
		case next.End == nil || *next.End != count || next.More != nil:
			return damaged("after submission %d", count)
		case !errors.Is(lines.Decode(&raw), io.EOF): // reading to the end has gzip check its sum
			return damaged("at its end")
		case (version > 1 || next.Digest != nil) && !bytes.Equal(next.Digest, digest.Sum(nil)):
			return damaged("or was edited")
		default:
			take(next)
			return nil
		}
		if digest.Write(raw); !take(next) {
			return nil
		}
	}
}

func damaged(where string, args ...any) error {
	return fmt.Errorf("the bundle is damaged "+where+", so nothing was imported: export or copy it again", args...)
}

func unpack(r io.Reader) (*bufio.Reader, error) {
	buffered := bufio.NewReader(r)
	if magic, _ := buffered.Peek(2); !bytes.Equal(magic, []byte{0x1f, 0x8b}) {
		return buffered, nil
	}
	unpacker, err := gzip.NewReader(buffered)
	return bufio.NewReader(unpacker), err
}

func readHeader(text *bufio.Reader) (version int, err error) {
	var h header
	first, err := text.ReadSlice('\n')
	switch {
	case err != nil || json.Unmarshal(bytes.TrimPrefix(first, []byte("\uFEFF")), &h) != nil || h.Format != formatName:
		return 0, errNotBundle
	case h.Version > formatVersion:
		return 0, fmt.Errorf("the bundle is from a newer version of the archive (format %d; this one reads up to %d): upgrade to import it", h.Version, formatVersion)
	}
	return h.Version, nil
}
