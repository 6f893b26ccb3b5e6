package icpc

import (
	"archive/zip"
	"compress/flate"
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/files/tempfile"
)

// maxZipDirectory bounds a zip's list of files, which is held in memory. It
// is room for about 60,000.
const maxZipDirectory = 8 << 20

func withoutZipEnding(name string) string {
	if ext := path.Ext(name); strings.EqualFold(ext, ".zip") || strings.EqualFold(ext, ".kpp") {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

func mountZip(f *os.File, name string) (fs.FS, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	limited := &limitedReaderAt{r: f, left: maxZipDirectory}
	z, err := zip.NewReader(limited, info.Size())
	switch {
	case limited.left < 0:
		return nil, errs.Errorf(errs.TooLarge, "%s has too many files for one zip; add it in parts", name)
	case err != nil:
		return nil, errs.Errorf(errs.Invalid, "%s is not a folder or a whole zip file", name)
	}
	limited.lifted = true
	return zipFS{z}, nil
}

// mountInnerZip opens a zip that is itself in a folder or a zip. It is copied
// to a temporary file, because a zip is read from its end.
func (s *Source) mountInnerZip(fsys fs.FS, name string) (fs.FS, error) {
	in, err := fsys.Open(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer in.Close()
	if info, err := in.Stat(); err == nil && info.Size() > MaxSize {
		return nil, errs.Errorf(errs.TooLarge, "%s is larger than %s, the limit for a package", name, humanize.IBytes(MaxSize))
	}
	out, err := tempfile.New()
	if err != nil {
		return nil, err
	}
	s.closers = append(s.closers, out.Close)
	if _, err := io.Copy(out, in); err != nil {
		return nil, err
	}
	return mountZip(out.File, name)
}

// limitedReaderAt fails once it has read a number of bytes, until the limit is lifted.
type limitedReaderAt struct {
	r      io.ReaderAt
	left   int64
	lifted bool
}

func (l *limitedReaderAt) ReadAt(p []byte, off int64) (int, error) {
	if !l.lifted {
		if l.left -= int64(len(p)); l.left < 0 {
			return 0, io.ErrShortBuffer
		}
	}
	return l.r.ReadAt(p, off)
}

// zipFS adds symbolic links to a zip's file system. A zip stores a link as a
// file that holds the target.
type zipFS struct{ *zip.Reader }

func (z zipFS) Lstat(name string) (fs.FileInfo, error) { return fs.Stat(z.Reader, name) }

func (z zipFS) ReadLink(name string) (string, error) {
	f, err := z.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	target, err := io.ReadAll(io.LimitReader(f, maxLinkLength))
	return string(target), err
}

// WriteZip writes the packages as one zip, to send them to a server. Opened
// under the source's Name, it gives the same packages. Links are written as
// links, so nothing from outside a package gets in.
func (s *Source) WriteZip(ctx context.Context, w io.Writer) error {
	z := zip.NewWriter(w)
	var compressor *flate.Writer
	z.RegisterCompressor(zip.Deflate, func(w io.Writer) (_ io.WriteCloser, err error) {
		if compressor == nil {
			compressor, err = flate.NewWriter(w, flate.BestSpeed)
		} else {
			compressor.Reset(w)
		}
		return compressor, err
	})
	for _, folder := range s.Folders {
		t, err := newTree(ctx, folder)
		if err != nil {
			return errs.Errorf(errs.KindOf(err), "%s: %w", folder.Path, err)
		}
		if err := t.writeZip(z, strings.TrimPrefix(folder.Path+"/", s.Name+"/"), "."); err != nil {
			return err
		}
	}
	if s.Contest != "" {
		config, err := z.Create("contest.yaml")
		if err != nil {
			return err
		}
		if err := json.NewEncoder(config).Encode(map[string]string{"name": s.Contest}); err != nil { // JSON is YAML
			return err
		}
	}
	return z.Close()
}

func (t *tree) writeZip(z *zip.Writer, prefix, name string) error {
	e := t.entries[name]
	header := &zip.FileHeader{Name: path.Join(prefix, name), Method: zip.Deflate}
	var contents io.Reader
	switch {
	case e.mode.IsDir():
		for _, child := range e.children {
			if err := t.writeZip(z, prefix, path.Join(name, child)); err != nil {
				return err
			}
		}
		return nil
	case e.mode.IsRegular():
		f, err := t.fsys.Open(name)
		if err != nil {
			return err
		}
		defer f.Close()
		contents = f
	case e.target != "":
		header.SetMode(fs.ModeSymlink | 0o777)
		contents = strings.NewReader(strings.Repeat("../", strings.Count(name, "/")) + e.target)
	default:
		header.SetMode(fs.ModeSymlink | 0o777)
		contents = strings.NewReader("/")
	}
	w, err := z.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(w, contents)
	}
	return err
}
