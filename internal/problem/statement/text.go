package statement

import (
	"context"
	"io"
	"path"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem"
)

// Markdown converts a text that has no files of its own, as it would a statement.
func (t Tools) Markdown(ctx context.Context, source string) (html string, err error) {
	file := problem.File{Path: "text.md", Hash: problem.Hash([]byte(source))}
	p := &problem.Problem{Statements: []problem.Statement{{Language: "en", Format: "md", File: file}}}
	converted, err := t.Convert(ctx, p, onlyFile(source), path.Clean)
	for _, s := range converted.Statements {
		for _, part := range s.Parts {
			html += part.HTML
		}
	}
	return html, err
}

type onlyFile string

func (text onlyFile) Open(context.Context, problem.File) (io.ReadCloser, error) {
	return io.NopCloser(strings.NewReader(string(text))), nil
}
