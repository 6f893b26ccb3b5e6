package problem

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// Statement is the problem's text in one language.
type Statement struct {
	Language string `json:"language"`
	// Format is "tex", "md" or "pdf".
	Format string `json:"format"`
	File   File   `json:"file"`
}

// AddStatement adds a statement, keeping English first.
func (p *Problem) AddStatement(s Statement) {
	p.Statements = append(p.Statements, s)
	slices.SortStableFunc(p.Statements, func(a, b Statement) int { return compareLanguages(a.Language, b.Language) })
}

// SetNames sets the name in each language, and the title.
func (p *Problem) SetNames(names map[string]string) {
	p.Title = p.Slug
	if len(names) > 0 {
		p.Names, p.Title = names, names[slices.MinFunc(slices.Collect(maps.Keys(names)), compareLanguages)]
	}
}

// compareLanguages puts English first.
func compareLanguages(a, b string) int {
	rank := func(language string) string {
		if language == "en" {
			return ""
		}
		return language
	}
	return cmp.Compare(rank(a), rank(b))
}

// IsStatementFile reports whether a statement can use a file of this name.
func IsStatementFile(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".pdf", ".tex"}, strings.ToLower(path.Ext(name)))
}
