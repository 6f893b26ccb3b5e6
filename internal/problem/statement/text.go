package statement

import (
	"context"
	"path"

	"github.com/contestarchive/contest-archive/internal/problem"
)

// Markdown converts a text that has no files of its own, as it would a statement.
func (t Tools) Markdown(ctx context.Context, source string) (html string, err error) {
	files := problem.MemoryFiles{}
	file := files.Add("text.md", []byte(source))
	p := &problem.Problem{Statements: []problem.Statement{{Language: "en", Format: "md", File: file}}}
	converted, err := t.Convert(ctx, p, files, path.Clean)
	for _, s := range converted.Statements {
		for _, part := range s.Parts {
			html += part.HTML
		}
	}
	return html, err
}
