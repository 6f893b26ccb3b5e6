package zipfile_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"math"
	"strconv"
	"testing"

	"github.com/contestarchive/contest-archive/internal/files/zipfile"
)

// zipOf returns a zip of empty files.
func zipOf(t *testing.T, names ...string) *bytes.Reader {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, name := range names {
		if _, err := w.CreateHeader(&zip.FileHeader{Name: name}); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return bytes.NewReader(data.Bytes())
}

type countingReader struct {
	*bytes.Reader
	read int
}

func (c *countingReader) ReadAt(p []byte, offset int64) (int, error) {
	c.read += len(p)
	return c.Reader.ReadAt(p, offset)
}

func TestALongIndexIsRefusedUnread(t *testing.T) {
	var names []string
	for i := range 20_000 {
		names = append(names, strconv.Itoa(i))
	}
	r := &countingReader{Reader: zipOf(t, names...)}
	if _, err := zipfile.Open(r, r.Size(), 100); !errors.Is(err, zipfile.ErrTooManyFiles) || r.read > 200<<10 {
		t.Errorf("got %v after reading %d bytes", err, r.read)
	}
	for limit, want := range map[int]error{len(names) - 1: zipfile.ErrTooManyFiles, len(names): nil} {
		if _, err := zipfile.Open(r, r.Size(), limit); !errors.Is(err, want) {
			t.Errorf("a limit of %d gives %v, want %v", limit, err, want)
		}
	}
}

func TestOldNamesOpenAsUTF8(t *testing.T) {
	r := zipOf(t, "gr\x94\xE1e.in", "été.in")
	z, err := zipfile.Open(r, r.Size(), 2)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := fs.ReadFile(z, "größe.in"); err != nil || !z.File[0].NonUTF8 || z.File[1].NonUTF8 {
		t.Errorf("got %v, and the files %+v and %+v", err, z.File[0], z.File[1])
	}
}

func TestSizeDoesNotOverflow(t *testing.T) {
	huge := &zip.File{FileHeader: zip.FileHeader{UncompressedSize64: 1 << 63}}
	if size := zipfile.Size([]*zip.File{huge, huge}); size != math.MaxInt64 {
		t.Errorf("got %d", size)
	}
}
