package unpack

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/files/zipfile"
)

// IsPacked reports whether a file that starts so is compressed, and may hold far
// more than its size.
func IsPacked(start []byte) bool { return IsGzip(start) || isZip(start) }

// IsArchive reports whether a file holds other files: a .zip, .tar or .tar.gz,
// going by its content. A workbook or a plain .gz is one input, and not
// an archive.
func IsArchive(name string, data []byte) bool {
	if IsGzip(data) {
		r, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return false
		}
		start, _ := io.ReadAll(io.LimitReader(r, 512)) // damage shows when it is unpacked
		return isTar(start)
	}
	// A damaged workbook has only its name to show what it was.
	workbook := strings.EqualFold(path.Ext(name), ".xlsx")
	// Office documents are zip files with a vendor's media type.
	return isTar(data) || isZip(data) && !workbook && WorkbookParts(data) == nil && !strings.HasPrefix(mimetype.Detect(data).String(), "application/vnd.")
}

// IsProgram reports whether data is a compiled program.
func IsProgram(data []byte) bool {
	start := data[:min(len(data), 4096)]
	// Text may start as a signature does: MZ is two colours, and a program.
	return bytes.ContainsAny(start, "\x00\x7F") && mimetype.EqualsAny(mimetype.Detect(start).String(),
		"application/x-elf", "application/x-executable", "application/x-sharedlib", "application/x-object",
		"application/vnd.microsoft.portable-executable", "application/x-mach-binary", "application/x-java-applet")
}

// IsGzip reports whether data starts as a .gz file does.
func IsGzip(data []byte) bool { return hasAt(data, 0, "\x1F\x8B") }

// These go by the signature alone: mimetype takes a tar file that holds a PDF for a PDF.
func isZip(data []byte) bool { return hasAt(data, 0, "PK\x03\x04") || hasAt(data, 0, "PK\x05\x06") }
func isTar(data []byte) bool { return hasAt(data, 257, "ustar\x00") || hasAt(data, 257, "ustar  \x00") }

func hasAt(data []byte, offset int, text string) bool {
	return offset < len(data) && bytes.HasPrefix(data[offset:], []byte(text))
}

// list returns the entries of the archive that e is.
func (e entry) list(data []byte, alone bool) ([]entry, error) {
	if e.depth == maxDepth {
		return nil, fmt.Errorf("archives are opened to a depth of %d only", maxDepth)
	}
	list := listTar
	if isZip(data) {
		list = listZip
	}
	entries, err := list(data, e.left)
	switch {
	case err != nil && (len(entries) == 0 || errors.Is(err, errTooManyEntries)):
		return nil, damaged(err)
	case err == nil && len(entries) == 0:
		return nil, errors.New("the archive holds no files")
	}
	for i := range entries {
		inner := &entries[i]
		inner.name, inner.left, inner.depth = cleanName(inner.name), e.left, e.depth+1
		inner.note = cmp.Or(inner.note, e.note)
		if !alone {
			inner.name = path.Join(e.name, inner.name)
		}
	}
	if err != nil {
		entries = append(entries, entry{name: e.name, load: loaded(nil, fmt.Errorf("the rest was not read: %w", damaged(err)))})
	}
	return entries, nil
}

// damaged says that a file is damaged, unless err is nil or about a limit.
func damaged(err error) error {
	if err == nil || errs.KindOf(err) == errs.TooLarge {
		return err
	}
	return fmt.Errorf("the file is damaged (%w)", err)
}

const notAFile = "a link or a device, not a file"

func listTar(data []byte, left *limits) ([]entry, error) {
	var source io.Reader = bytes.NewReader(data)
	if IsGzip(data) {
		unzipped, err := gzip.NewReader(source)
		if err != nil {
			return nil, err
		}
		source = left.meter(unzipped)
	}
	var entries []entry
	for r := tar.NewReader(source); ; {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, source) // gzip's checksum comes last
			return entries, err
		} else if err != nil {
			return entries, err
		}
		if left.entries--; left.entries < 0 {
			return nil, errTooManyEntries
		}
		switch header.Typeflag {
		case tar.TypeDir, tar.TypeXGlobalHeader:
		case tar.TypeReg:
			content, err := left.read(r, header.Size)
			entries = append(entries, entry{name: header.Name, load: loaded(content, damaged(err))})
		default:
			entries = append(entries, skipped(header.Name, notAFile))
		}
	}
}

const assumedNames = "The zip does not say how its names are encoded, so this one was read as code page 437. " +
	"If it looks wrong, zip the files again with UTF-8 names."

func listZip(data []byte, left *limits) ([]entry, error) {
	z, err := zipfile.Open(bytes.NewReader(data), int64(len(data)), left.entries)
	if errors.Is(err, zipfile.ErrTooManyFiles) {
		return nil, errTooManyEntries
	} else if err != nil {
		return nil, err
	}
	left.entries -= len(z.File)
	var entries []entry
	for _, f := range z.File {
		e := entry{name: f.Name, load: func() ([]byte, error) { return left.readZipped(f) }}
		if f.NonUTF8 {
			e.note = assumedNames
		}
		if !f.Mode().IsDir() && !strings.HasSuffix(f.Name, `\`) {
			entries = append(entries, e)
		}
	}
	return entries, nil
}

func (l *limits) readZipped(f *zip.File) ([]byte, error) {
	if !f.Mode().IsRegular() {
		return nil, errors.New(notAFile)
	}
	if err := zipfile.Check(f); err != nil {
		return nil, err
	}
	r, err := f.Open()
	if err != nil {
		return nil, damaged(err)
	}
	defer r.Close()
	content, err := l.read(r, int64(f.UncompressedSize64))
	return content, damaged(err)
}

// WorkbookParts returns the files in an .xlsx file, and nil for anything else.
func WorkbookParts(data []byte) []*zip.File {
	if !isZip(data) {
		return nil
	}
	z, err := zipfile.Open(bytes.NewReader(data), int64(len(data)), MaxEntries)
	if err != nil || !slices.ContainsFunc(z.File, func(f *zip.File) bool { return f.Name == "xl/workbook.xml" }) {
		return nil
	}
	return z.File
}
