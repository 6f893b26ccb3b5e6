package tree

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

// Program reads a program of one source. If that is C or C++, it also gets those
// of the other files that are headers, such as testlib.h.
func (t *Tree) Program(ctx context.Context, source string, others []string) (problem.Program, error) {
	program := problem.Program{Name: path.Base(source)}
	for _, name := range append([]string{source}, HeadersFor(source, others)...) {
		if !t.IsFile(name) {
			return program, errs.Errorf(errs.Invalid, "%s is missing, or is a link that leads outside", name)
		}
		s, err := t.Scan(ctx, name)
		if err != nil {
			return program, err
		}
		s.Path = path.Base(name)
		program.Files = append(program.Files, s.File)
	}
	return program, nil
}

// HeadersFor gives those of the files that a source may include.
func HeadersFor(source string, files []string) []string {
	endsIn := func(name string, endings ...string) bool {
		return slices.Contains(endings, strings.ToLower(path.Ext(name)))
	}
	if !endsIn(source, ".c", ".cc", ".cpp", ".cxx", ".c++") {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(files), func(name string) bool { return !endsIn(name, ".h", ".hpp") })
}
