package puzzle

import (
	"fmt"
	"strings"
)

// Problems is a list of problems.
type Problems []Problem

// Find returns the problem with a slug. Its error names the slugs there are.
func (ps Problems) Find(slug string) (Problem, error) {
	for _, p := range ps {
		if p.Describe().Slug == slug {
			return p, nil
		}
	}
	return nil, fmt.Errorf("there is no problem %q: choose %s", slug, strings.Join(ps.Slugs(), " or "))
}

// Slugs returns the problems' slugs.
func (ps Problems) Slugs() []string {
	slugs := make([]string, len(ps))
	for i, p := range ps {
		slugs[i] = p.Describe().Slug
	}
	return slugs
}
