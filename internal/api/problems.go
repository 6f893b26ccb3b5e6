package api

import (
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

// A ListedProblem is a contest problem, built in or packaged.
type ListedProblem struct {
	Slug    string `json:"slug"`
	Title   string `json:"title"`
	Contest string `json:"contest"`
	BuiltIn bool   `json:"built_in"`
	Version int    `json:"version"`
	Hidden  bool   `json:"hidden"`
	// Tests is 0 for a built-in problem, which generates its own.
	Tests         int   `json:"test_count"`
	TimeLimitMS   int64 `json:"time_limit_ms"`
	MemoryLimitKB int64 `json:"memory_limit_kb"`
}

// ListedProblemOf returns the JSON of a problem.
func ListedProblemOf(p problemdb.Problem) ListedProblem {
	return ListedProblem{
		Slug: p.Slug, Title: p.Title, Contest: p.Contest, BuiltIn: p.BuiltIn != nil, Version: p.Version, Hidden: p.Hidden,
		Tests: p.Tests, TimeLimitMS: p.TimeLimit.Milliseconds(), MemoryLimitKB: p.MemoryLimit >> 10,
	}
}

// OpenTests says whether a problem's tests are open to everyone.
type OpenTests struct {
	Slug string `json:"slug"`
	Open bool   `json:"tests_open"`
}

// A ProblemList is one page of problems.
type ProblemList struct {
	Problems []ListedProblem `json:"problems"`
	// Next is the cursor of the next page, or empty on the last.
	Next string `json:"next"`
}

// ProblemListOf returns the JSON of a page of problems.
func ProblemListOf(page paging.Page[problemdb.Problem]) ProblemList {
	return ProblemList{ListOf(page.Rows, ListedProblemOf), page.Next}
}

// An Addition says what became of each package that was sent.
type Addition struct {
	Problems []AddedProblem   `json:"problems"`
	Refused  []RefusedPackage `json:"refused"`
	// Summary is a phrase such as "9 added, 1 refused".
	Summary string `json:"summary"`
	// Warnings are those of the problems' notes that need attention, each once.
	Warnings []PackageWarning `json:"warnings"`
}

// A PackageWarning is a note that needs attention, and the problems that have it.
type PackageWarning struct {
	Text  string   `json:"text"`
	Slugs []string `json:"slugs"`
}

// An AddedProblem is a problem whose package was usable.
type AddedProblem struct {
	ListedProblem
	Status problemdb.Status `json:"status"`
	Notes  []string         `json:"notes"`
}

// A RefusedPackage is a package that was not added.
type RefusedPackage struct {
	Slug   string `json:"slug"`
	Reason string `json:"reason"`
}

// AdditionOf returns the JSON of what catalog.Add reports.
func AdditionOf(outcomes []problemdb.Outcome) Addition {
	summary := catalog.Summarise(outcomes)
	addition := Addition{Problems: []AddedProblem{}, Refused: []RefusedPackage{}, Summary: summary.Counts, Warnings: []PackageWarning{}}
	for _, w := range summary.Warnings {
		addition.Warnings = append(addition.Warnings, PackageWarning(w))
	}
	for _, o := range outcomes {
		if o.Status == problemdb.Refused {
			addition.Refused = append(addition.Refused, RefusedPackage{o.Problem.Slug, o.Reason})
		} else {
			addition.Problems = append(addition.Problems, AddedProblem{ListedProblemOf(o.Problem), o.Status, List(o.Notes)})
		}
	}
	return addition
}
