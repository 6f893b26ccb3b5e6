// Package icpc reads ICPC problem packages, in the legacy, legacy-icpc and
// 2025-09 formats. It runs none of their code.
//
// Real packages are untidy. The reader takes what is usable and lists the
// rest in the problem's notes. It refuses a package only if programs would be
// judged wrongly by it, with an error of kind errs.Invalid.
package icpc

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// reader fills in one Package.
type reader struct {
	*tree.Tree
	pkg *problem.Problem
	// config is problem.yaml, and ini is domjudge-problem.ini.
	config value
	ini    map[string]string
	legacy bool
	// nodes has the groups, by their folders.
	nodes map[string]*node
	// left holds what was left out, by the reason.
	left map[string][]string
}

// Reasons for leaving something out.
const (
	leftUnused     = "not used here"
	leftBrokenLink = "links that lead outside the package or nowhere"
	leftBrokenTest = "tests that are links, and lead outside the package or nowhere"
	leftUnknownKey = "unknown keys in problem.yaml"
	leftNoProgram  = "not the source of a program"
	leftNoAnswer   = "inputs with no answer file"
	leftNoInput    = "answers with no input file"
	leftNoVerdict  = "in no folder that names a verdict"
	leftIncomplete = "programs with a file missing"
)

func newReader(files *tree.Tree, p *problem.Problem) *reader {
	return &reader{Tree: files, pkg: p, nodes: make(map[string]*node), left: make(map[string][]string)}
}

// Read fills in a problem from the files of its package.
func Read(ctx context.Context, files *tree.Tree, p *problem.Problem) error {
	r := newReader(files, p)
	steps := []func(context.Context) error{
		r.readConfig, r.readType, r.readOutputValidators, r.readInteractor, r.readTests,
		r.readInputValidators, r.readJury, r.readIncluded, r.readStatements, r.readAttachments, r.readLimits,
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	r.readCredits()
	r.noteWhatWasLeft()
	return nil
}

func (r *reader) leave(reason string, names ...string) {
	r.left[reason] = append(r.left[reason], names...)
}

// files lists the files under a folder, and notes the links not followed.
func (r *reader) files(dir string) ([]string, error) {
	files, broken, err := r.Walk(dir)
	reason := leftBrokenLink
	if strings.HasPrefix(dir, "data/") {
		reason = leftBrokenTest
	}
	r.leave(reason, broken...)
	return files, err
}

// usedNames are the files and folders at the top of a package that are read.
var usedNames = []string{
	"problem.yaml", "domjudge-problem.ini", ".timelimit", "problem.pdf", "data", "statement", "problem_statement",
	"attachments", "submissions", "include", "input_validators", "input_format_validators", "input_validator",
	"output_validators", "output_validator",
}

func (r *reader) noteWhatWasLeft() {
	for _, name := range r.List(".") {
		if r.IsBroken(name) {
			r.leave(leftBrokenLink, name)
		} else if !slices.Contains(usedNames, name) && (name != "graders" || r.pkg.Points == nil || r.pkg.Points.Grader == nil) {
			r.leave(leftUnused, name)
		}
	}
	report := func(note func(string, ...any), reasons ...string) {
		for _, reason := range reasons {
			if names := r.left[reason]; len(names) > 0 {
				note("Left out (%s): %s.", reason, someOf(names))
			}
		}
	}
	report(r.pkg.Warn, leftNoAnswer, leftNoInput, leftBrokenTest)
	report(r.pkg.Note, leftBrokenLink, leftIncomplete, leftNoProgram, leftNoVerdict, leftUnknownKey, leftUnused)
}

// someOf lists the first few names, and counts the rest.
func someOf(names []string) string {
	const shown = 6
	if len(names) <= shown+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
