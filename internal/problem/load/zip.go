package load

import (
	"archive/zip"
	"compress/flate"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/files/tempfile"
	"github.com/contestarchive/contest-archive/internal/files/zipfile"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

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
	z, err := zipfile.Open(f, info.Size(), 3*tree.MaxFiles)
	switch {
	case errors.Is(err, zipfile.ErrTooManyFiles):
		return nil, errs.Errorf(errs.TooLarge, "%s has too many files for one zip; add it in parts", name)
	case err != nil:
		return nil, errs.Errorf(errs.Invalid, "%s is not a folder or a whole zip file", name)
	}
	return zipFS{z}, nil
}

// mountInnerZip opens a zip that is itself in a folder or a zip. It is copied
// to a temporary file, because a zip is read from its end.
func (s *Source) mountInnerZip(fsys fs.FS, name string) (fs.FS, error) {
	in, err := fsys.Open(name)
	if err != nil {
		return nil, tree.Unreadable(name, err)
	}
	defer in.Close()
	if info, err := in.Stat(); err == nil && info.Size() > tree.MaxSize {
		return nil, errs.Errorf(errs.TooLarge, "%s is larger than %s, the limit for a package", name, humanize.IBytes(tree.MaxSize))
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
	target, err := io.ReadAll(io.LimitReader(f, tree.MaxLinkLength))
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
		t, err := tree.New(ctx, folder.fsys, folder.base)
		if err != nil {
			return errs.Errorf(errs.KindOf(err), "%s: %w", folder.Path, err)
		}
		if err := t.WriteZip(z, strings.TrimPrefix(folder.Path+"/", s.Name+"/"), "."); err != nil {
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
