package icpc

import (
	"cmp"
	"context"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem"
)

var (
	statementPattern = regexp.MustCompile(`^problem(?:\.([a-zA-Z]{2,3}(?:-[a-zA-Z]{2})?))?\.(tex|md|pdf)$`)
	plainNamePattern = regexp.MustCompile(`(?m)^%%\s*plainproblemname:(.*)$`)
	texNamePattern   = regexp.MustCompile(`(?m)^[^%\n]*\\problemname\s*\{(.*)\}`)
	// texInName undoes the little LaTeX that a name can have and still be used as plain text.
	texInName = strings.NewReplacer(`\&`, "&", `\#`, "#", `\%`, "%", `\_`, "_", `\$`, "$", `\ldots`, "…", `\dots`, "…",
		"``", "“", "''", "”", "---", "—", "--", "–", "~", " ", "$", "", "{", "", "}", "")
)

func (r *reader) readStatements(ctx context.Context) error {
	dir := "statement"
	if !r.IsDir(dir) {
		dir = "problem_statement"
	}
	names, err := r.files(dir)
	if err != nil {
		return err
	}
	if r.IsFile("problem.pdf") { // where DOMjudge keeps it
		names = append(names, "problem.pdf")
	}
	for _, name := range names {
		inDir := strings.TrimPrefix(name, dir+"/")
		match := statementPattern.FindStringSubmatch(inDir)
		if match == nil && !problem.IsStatementFile(name) {
			r.leave(leftUnused, name)
			continue
		}
		s, err := r.Scan(ctx, name)
		if err != nil {
			return err
		}
		s.Path = inDir
		if match == nil {
			r.pkg.StatementFiles = append(r.pkg.StatementFiles, s.File)
			continue
		}
		statement := problem.Statement{Language: cmp.Or(match[1], "en"), Format: match[2], File: s.File}
		if statement.Format != "pdf" {
			if statement.File, err = r.fill(ctx, s); err != nil {
				return err
			}
		}
		r.pkg.AddStatement(statement)
	}
	return r.readNames(dir)
}

// readNames takes the problem's names from problem.yaml and its statements.
func (r *reader) readNames(dir string) error {
	names := make(map[string]string)
	maps.Copy(names, r.pkg.Names)
	for _, s := range r.pkg.Statements {
		if s.Format != "tex" {
			continue
		}
		text, err := r.Text(path.Join(dir, s.File.Path))
		if err != nil {
			return err
		}
		if name := nameInLaTeX(text); name != "" {
			names[s.Language] = name
		}
	}
	stated := r.config.get("name")
	for language, name := range stated.pairs() {
		if language != "" && name.text() != "" {
			names[language] = name.text()
		}
	}
	// A single name is in any one of the statements' languages.
	only := cmp.Or(stated.text(), r.ini["name"])
	if only != "" && !slices.Contains(slices.Collect(maps.Values(names)), only) {
		language := "en"
		if len(r.pkg.Statements) > 0 {
			language = r.pkg.Statements[0].Language
		}
		if len(names) < 2 {
			names[language] = only
		}
	}
	r.pkg.SetNames(names)
	return nil
}

func nameInLaTeX(text string) string {
	if match := plainNamePattern.FindStringSubmatch(text); match != nil {
		return strings.TrimSpace(match[1])
	}
	match := texNamePattern.FindStringSubmatch(text)
	if match == nil {
		return ""
	}
	name := match[1]
	if first, _, ok := strings.Cut(name, "}"); ok && !strings.Contains(first, "{") {
		name = first // more follows on the line
	}
	if name = texInName.Replace(name); strings.Contains(name, `\`) {
		return ""
	}
	return strings.TrimSpace(name)
}

func (r *reader) readAttachments(ctx context.Context) error {
	names, err := r.files("attachments")
	if err != nil {
		return err
	}
	for _, name := range names {
		s, err := r.Scan(ctx, name)
		if err != nil {
			return err
		}
		s.Path = strings.TrimPrefix(name, "attachments/")
		r.pkg.Attachments = append(r.pkg.Attachments, s.File)
	}
	return nil
}
