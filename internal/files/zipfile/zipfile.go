// Package zipfile opens zips that people send. Package zip holds a zip's whole
// index in memory, so this bounds the index before it is read.
package zipfile

import (
	"archive/zip"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/contestarchive/contest-archive/internal/errs"
)

// ErrTooManyFiles is the error for a zip whose index is past the limit.
var ErrTooManyFiles = errs.Errorf(errs.TooLarge, "the zip has too many files")

// What opening a zip may read, in bytes.
const (
	perFile   = 256 // a record of the index, with a long name
	maxIndex  = 8 << 20
	endSearch = 128 << 10 // to find the index
)

// Open reads the index of a zip with at most maxFiles files and folders. Their
// names become UTF-8, and NonUTF8 stays set where the zip did not say how to read one.
func Open(r io.ReaderAt, size int64, maxFiles int) (*zip.Reader, error) {
	limited := &limitedReaderAt{r, min(perFile*int64(maxFiles), maxIndex) + endSearch}
	z, err := zip.NewReader(limited, size)
	if limited.left < 0 || err == nil && len(z.File) > maxFiles {
		return nil, ErrTooManyFiles
	} else if err != nil {
		return nil, err
	}
	limited.left = unlimited
	for _, f := range z.File {
		f.Name, f.NonUTF8 = decodeName(f)
	}
	return z, nil
}

const unlimited = math.MaxInt64

// A limitedReaderAt fails once it has read a number of bytes. When unlimited it
// counts nothing, so files can be read at the same time.
type limitedReaderAt struct {
	r    io.ReaderAt
	left int64
}

func (l *limitedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	if l.left != unlimited {
		if l.left -= int64(len(p)); l.left < 0 {
			return 0, ErrTooManyFiles
		}
	}
	return l.r.ReadAt(p, offset)
}

// decodeName reads a name as the zip specification has it: as UTF-8 if it is flagged
// or valid as that, else from its Unicode path field, else as code page 437.
func decodeName(f *zip.File) (name string, assumed bool) {
	const utf8Flag, unicodePath = 0x800, 0x7075
	if f.Flags&utf8Flag != 0 || utf8.ValidString(f.Name) {
		return f.Name, false
	}
	for extra := f.Extra; len(extra) >= 4; {
		tag, size := binary.LittleEndian.Uint16(extra), int(binary.LittleEndian.Uint16(extra[2:]))
		field := extra[4:min(4+size, len(extra))]
		// The field has a version, and a checksum that shows whether the entry was renamed since.
		if tag == unicodePath && len(field) > 5 && field[0] == 1 && binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(f.Name)) {
			return string(field[5:]), false
		}
		extra = extra[4+len(field):]
	}
	name, _ = charmap.CodePage437.NewDecoder().String(f.Name) // it has a character for every byte
	return name, true
}

// methods names the compression methods that package zip lacks.
var methods = map[uint16]string{6: "Implode", 9: "Deflate64", 12: "bzip2", 14: "LZMA", 93: "Zstandard", 95: "XZ", 98: "PPMd"}

// Check says why a file cannot be read, where package zip would call it damaged.
func Check(f *zip.File) error {
	switch {
	case f.Flags&1 != 0:
		return errors.New("the file needs a password")
	case f.Method != zip.Store && f.Method != zip.Deflate:
		method := cmp.Or(methods[f.Method], fmt.Sprint("method ", f.Method))
		return fmt.Errorf("the file is compressed with %s, which the archive cannot open: zip it again with Deflate, the usual method", method)
	}
	return nil
}

// Size returns the most that some files unpack to: package zip refuses one that
// is larger than it says. The sum does not overflow.
func Size(files []*zip.File) (size int64) {
	for _, f := range files {
		size += int64(min(f.UncompressedSize64, uint64(math.MaxInt64-size)))
	}
	return size
}
