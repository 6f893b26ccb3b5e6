package icpc

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

func (r *reader) readConstants() {
	constants := make(map[string]string)
	for name, constant := range r.config.get("constants").pairs() {
		for variant, v := range constant.pairs() {
			constants[name+"."+variant] = v.text()
		}
		constants[name] = cmp.Or(constant.text(), constants[name+".value"])
		constants[name+".value"] = constants[name]
	}
	if len(constants) > 0 {
		r.pkg.Constants = constants
	}
}

// fill gives the file with each {{name}} replaced by its constant.
func (r *reader) fill(ctx context.Context, s tree.Scanned) (problem.File, error) {
	if len(r.pkg.Constants) == 0 || s.Binary || s.Size > tree.MaxText {
		return s.File, nil
	}
	data, err := problem.ReadFile(ctx, r, s.File)
	if err != nil {
		return problem.File{}, tree.Unreadable(s.Path, err)
	}
	return r.Make(s.Path, fillConstants(string(data), r.pkg.Constants)), nil
}

var constantPattern = regexp.MustCompile(`\{\{[\w.]+\}\}`)

func fillConstants(text string, constants map[string]string) string {
	return constantPattern.ReplaceAllStringFunc(text, func(match string) string {
		if value, ok := constants[strings.Trim(match, "{}")]; ok {
			return value
		}
		return match
	})
}
