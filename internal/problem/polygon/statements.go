package polygon

import (
	"cmp"
	"context"
	"encoding/json"
	"path"
	"strings"

	"golang.org/x/text/language/display"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// sections is the part of problem-properties.json that is used. The tutorial is
// there too, and is for nobody's eyes.
type sections struct {
	Legend, Input, Output, Interaction, Scoring, Notes string
	AuthorName                                         string
}

func (r *reader) readStatements(ctx context.Context) error {
	names := make(map[string]string)
	for _, n := range r.xml.Names {
		names[languageCode(n.Language)] = n.Value
	}
	r.p.SetNames(names)
	for _, s := range r.xml.Statements {
		code := languageCode(s.Language)
		if s.Type == "application/x-tex" {
			if err := r.readLaTeX(ctx, path.Dir(s.Path), code); err != nil {
				return err
			}
		} else if s.Type == "application/pdf" && r.IsFile(s.Path) {
			pdf, err := r.Scan(ctx, s.Path)
			if err != nil {
				return err
			}
			pdf.Path = code + "/problem.pdf"
			r.p.AddStatement(problem.Statement{Language: code, Format: "pdf", File: pdf.File})
		}
	}
	return nil
}

// readLaTeX puts a statement together from its sections, since the package's own
// problem.tex follows a template that its author may have changed.
func (r *reader) readLaTeX(ctx context.Context, dir, code string) error {
	name := path.Join(dir, "problem-properties.json")
	text, err := r.Text(name)
	if err != nil || text == "" {
		return err
	}
	var s sections
	if err := json.Unmarshal([]byte(text), &s); err != nil {
		return tree.Unreadable(name, err)
	}
	r.p.AddStatement(problem.Statement{Language: code, Format: "tex", File: r.Make(code+"/problem.tex", s.latex(code))})
	if s.AuthorName != "" {
		r.p.Credits = []problem.Credit{{Role: "authors", Names: []string{s.AuthorName}}}
	}
	for _, name := range r.List(dir) {
		if at := path.Join(dir, name); problem.IsStatementFile(name) && path.Ext(name) != ".tex" && r.IsFile(at) {
			picture, err := r.Scan(ctx, at)
			if err != nil {
				return err
			}
			picture.Path = code + "/" + name
			r.p.StatementFiles = append(r.p.StatementFiles, picture.File)
		}
	}
	return nil
}

func (s sections) latex(code string) string {
	headings := []string{"Input", "Output", "Interaction", "Scoring", "Notes"}
	if code == "ru" {
		headings = []string{"Входные данные", "Выходные данные", "Протокол взаимодействия", "Система оценки", "Примечание"}
	}
	parts := []string{s.Legend}
	for i, text := range []string{s.Input, s.Output, s.Interaction, s.Scoring, s.Notes} {
		if i == len(headings)-1 { // the notes explain the samples
			parts = append(parts, `\remainingsamples`)
		}
		if strings.TrimSpace(text) != "" {
			parts = append(parts, `\section*{`+headings[i]+"}", text)
		}
	}
	return strings.Join(parts, "\n\n") + "\n"
}

// languageCode turns a name such as "russian" into its code.
func languageCode(name string) string {
	for _, base := range display.Supported.BaseLanguages() {
		if strings.EqualFold(display.English.Languages().Name(base), name) {
			return base.String()
		}
	}
	return cmp.Or(problem.Slug(name), "en")
}
