// Package icpc reads ICPC problem packages, in the legacy, legacy-icpc and
// 2025-09 formats. It runs none of their code.
//
// Real packages are untidy. The reader takes what is usable and lists the
// rest in the problem's notes. It refuses a package only if programs would be
// judged wrongly by it, with an error of kind errs.Invalid.
package icpc

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

// Options are what a package may leave unsaid.
type Options struct {
	// TimeLimit is for a package that states none. Zero means DefaultTimeLimit.
	TimeLimit time.Duration
}

// reader fills in one Package.
type reader struct {
	*contents
	pkg *problem.Problem
	// config is problem.yaml, and ini is domjudge-problem.ini.
	config value
	ini    map[string]string
	legacy bool
	// left holds what was left out, by the reason.
	left map[string][]string
}

// Reasons for leaving something out.
const (
	leftUnused     = "not used here"
	leftBrokenLink = "links that lead outside the package or nowhere"
	leftUnknownKey = "unknown keys in problem.yaml"
	leftNoProgram  = "not the source of a program"
	leftNoAnswer   = "inputs with no answer file"
	leftNoInput    = "answers with no input file"
	leftNoVerdict  = "in no folder that names a verdict"
	leftIncomplete = "programs with a file missing"
)

// Read reads one of the source's packages, and hashes the files it uses. The
// Opener works until the source is closed.
func (s *Source) Read(ctx context.Context, folder Folder, options Options) (*problem.Problem, problem.Opener, error) {
	r := &reader{pkg: &problem.Problem{Slug: folder.Slug}, left: make(map[string][]string)}
	if err := r.read(ctx, folder, options); err != nil {
		return nil, nil, errs.Errorf(errs.KindOf(err), "%s: %w", folder.Path, err)
	}
	r.pkg.Contest = cmp.Or(r.pkg.Contest, s.Contest)
	return r.pkg, r.contents, nil
}

func (r *reader) read(ctx context.Context, folder Folder, options Options) error {
	t, err := newTree(ctx, folder)
	if err != nil {
		return err
	}
	r.contents = newContents(t)
	steps := []func(context.Context) error{
		r.readConfig, r.readType, r.readOutputValidators, r.readTests,
		r.readInputValidators, r.readJury, r.readIncluded, r.readStatements, r.readAttachments,
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	if err := r.readLimits(options); err != nil {
		return err
	}
	r.readCredits()
	r.noteWhatWasLeft()
	return nil
}

func (r *reader) note(format string, args ...any) {
	r.pkg.Notes = append(r.pkg.Notes, fmt.Sprintf(format, args...))
}

func (r *reader) leave(reason string, names ...string) {
	r.left[reason] = append(r.left[reason], names...)
}

// files lists the files under a folder, and notes the links not followed.
func (r *reader) files(dir string) ([]string, error) {
	files, broken, err := r.walk(dir)
	r.leave(leftBrokenLink, broken...)
	return files, err
}

// usedNames are the files and folders at the top of a package that are read.
var usedNames = []string{
	"problem.yaml", "domjudge-problem.ini", ".timelimit", "problem.pdf", "data", "statement", "problem_statement",
	"attachments", "submissions", "include", "input_validators", "input_format_validators", "input_validator",
	"output_validators", "output_validator",
}

func (r *reader) noteWhatWasLeft() {
	for _, name := range r.list(".") {
		if _, e := r.resolve(name); e == nil {
			r.leave(leftBrokenLink, name)
		} else if !slices.Contains(usedNames, name) {
			r.leave(leftUnused, name)
		}
	}
	for _, reason := range []string{
		leftNoAnswer, leftNoInput, leftBrokenLink, leftIncomplete, leftNoProgram, leftNoVerdict, leftUnknownKey, leftUnused,
	} {
		if names := r.left[reason]; len(names) > 0 {
			r.note("Left out (%s): %s.", reason, someOf(names))
		}
	}
}

// someOf lists the first few names, and counts the rest.
func someOf(names []string) string {
	const shown = 6
	if len(names) <= shown+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
