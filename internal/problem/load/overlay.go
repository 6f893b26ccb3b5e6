package load

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// overlay opens the files that were read into memory, and then those of other Openers.
type overlay struct {
	made problem.MemoryFiles
	problem.Openers
}

func newOverlay() *overlay {
	made := problem.MemoryFiles{}
	return &overlay{made, problem.Openers{made}}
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
	return o.made.Add(filepath.Base(name), convert(data)), err
}
