package bundle

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
)

// Write writes a bundle of submissions, or stops at their first error.
func Write(w io.Writer, submissions iter.Seq2[Submission, error]) error {
	packer := gzip.NewWriter(w)
	lines := json.NewEncoder(packer)
	if err := lines.Encode(header{formatName, formatVersion}); err != nil {
		return err
	}
	count := 0
	for s, err := range submissions {
		if err == nil {
			err = lines.Encode(line{Submission: &s})
		}
		if err != nil {
			return err
		}
		count++
	}
	if err := lines.Encode(line{End: &count}); err != nil {
		return err
	}
	return packer.Close()
}

var errNotBundle = errors.New("this is not a bundle: 'archive export --format bundle' writes one, and 'archive submit' takes inputs")

// Read yields a bundle's submissions, and ends with an error unless the file is
// whole. It also takes a bundle that was unpacked, as some browsers do.
func Read(r io.Reader) iter.Seq2[Submission, error] {
	return func(yield func(Submission, error) bool) {
		if err := read(r, yield); err != nil {
			yield(Submission{}, err)
		}
	}
}

// Check reads the start of a file, and returns nil if it is a bundle that this
// version can read.
func Check(r io.Reader) error {
	_, err := open(r)
	return err
}

// open returns a bundle's text after its first line.
func open(r io.Reader) (*bufio.Reader, error) {
	text, err := unpack(r)
	if err != nil {
		return nil, errNotBundle
	}
	return text, checkHeader(text)
}

func read(r io.Reader, yield func(Submission, error) bool) error {
	text, err := open(r)
	if err != nil {
		return err
	}
	lines := json.NewDecoder(text)
	for count := 0; ; count++ {
		var next line
		switch err := lines.Decode(&next); {
		case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
			return errors.New("the bundle is cut short: export or copy it again")
		case err != nil:
			return fmt.Errorf("the bundle is damaged at submission %d: %w", count+1, err)
		case next.Submission != nil:
			if !yield(*next.Submission, nil) {
				return nil
			}
		case next.End == nil || *next.End != count:
			return fmt.Errorf("the bundle is damaged after submission %d", count)
		default:
			// Reading to the end has gzip check its sum.
			if !errors.Is(lines.Decode(&next), io.EOF) {
				return errors.New("the bundle is damaged at its end")
			}
			return nil
		}
	}
}

func unpack(r io.Reader) (*bufio.Reader, error) {
	buffered := bufio.NewReader(r)
	if magic, _ := buffered.Peek(2); !bytes.Equal(magic, []byte{0x1f, 0x8b}) {
		return buffered, nil
	}
	unpacker, err := gzip.NewReader(buffered)
	return bufio.NewReader(unpacker), err
}

func checkHeader(text *bufio.Reader) error {
	var h header
	first, err := text.ReadSlice('\n')
	switch {
	case err != nil || json.Unmarshal(bytes.TrimPrefix(first, []byte("\uFEFF")), &h) != nil || h.Format != formatName:
		return errNotBundle
	case h.Version > formatVersion:
		return fmt.Errorf("the bundle is from a newer version of the archive (format %d; this one reads up to %d): upgrade to import it", h.Version, formatVersion)
	}
	return nil
}
