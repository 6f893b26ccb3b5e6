package load

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// overlay opens the files that were read into memory, and then those of other Openers.
type overlay struct {
	made map[string][]byte
	rest []problem.Opener
}

func (o *overlay) Open(ctx context.Context, file problem.File) (io.ReadCloser, error) {
	if data, ok := o.made[file.Hash]; ok {
		return io.NopCloser(bytes.NewReader(data)), nil
	}
	err := error(&fs.PathError{Op: "open", Path: file.Path, Err: fs.ErrNotExist})
	for _, files := range slices.Backward(o.rest) {
		var r io.ReadCloser
		if r, err = files.Open(ctx, file); err == nil {
			return r, nil
		}
	}
	return nil, err
}

// readSource reads a source, with the headers beside it.
func (o *overlay) readSource(name string) (files []problem.File, _ error) {
	var beside []string
	entries, _ := os.ReadDir(filepath.Dir(name)) // a source can be readable in a folder that is not
	for _, e := range entries {
		beside = append(beside, filepath.Join(filepath.Dir(name), e.Name()))
	}
	for _, name := range append([]string{name}, tree.HeadersFor(name, beside)...) {
		file, err := o.read(name, bytes.Clone)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func (o *overlay) read(name string, convert func([]byte) []byte) (problem.File, error) {
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular():
		return problem.File{}, errs.Errorf(errs.Invalid, "there is no file at %s", name)
	case err == nil && info.Size() > tree.MaxText:
		return problem.File{}, errs.Errorf(errs.TooLarge, "%s is larger than %s", name, humanize.IBytes(tree.MaxText))
	}
	data, err := os.ReadFile(name)
	data = convert(data)
	file := problem.File{Path: filepath.Base(name), Hash: problem.Hash(data), Size: int64(len(data))}
	o.made[file.Hash] = data
	return file, err
}
