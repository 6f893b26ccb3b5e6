// Package polygon reads the packages of Polygon, where Codeforces' problems are
// made, from their problem.xml. It runs none of their code: a test that the package
// lacks keeps the command that makes it.
package polygon

import (
	"context"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// IsPackage reports whether a folder is a Polygon package.
func IsPackage(fsys fs.FS, dir string) bool { return tree.Exists(fsys, path.Join(dir, "problem.xml")) }

var downloadEnding = regexp.MustCompile(`-\d+\$(linux|windows)( ?\(\d+\))?$`)

// WithoutRevision turns a download's name, such as sum-7$linux, into the problem's,
// so that the next revision is a new version of the same problem.
func WithoutRevision(name string) string { return downloadEnding.ReplaceAllString(name, "") }

// reader fills in one problem.
type reader struct {
	*tree.Tree
	p   *problem.Problem
	xml descriptor
	set testset
	// examples counts the samples that have been read.
	examples int
}

// Read fills in a problem from the files of its package.
func Read(ctx context.Context, files *tree.Tree, p *problem.Problem) error {
	r := &reader{Tree: files, p: p}
	for _, step := range []func(context.Context) error{
		r.readDescriptor, r.readValidators, r.readSolutions, r.readGraders, r.readTests, r.readLimits, r.readStatements,
	} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readDescriptor(context.Context) error {
	text, err := r.Text("problem.xml")
	if err != nil {
		return err
	}
	if err := decode(text, &r.xml); err != nil {
		return tree.Unreadable("problem.xml", err)
	}
	judging := r.xml.Judging
	// Another set, such as the pretests, is a part of this one.
	i := slices.IndexFunc(judging.Testsets, func(s testset) bool { return s.Name == "tests" })
	switch {
	case i < 0:
		return errs.Errorf(errs.Invalid, "problem.xml has no testset named tests")
	case judging.RunCount > 1:
		return errs.Errorf(errs.Invalid, "it runs a program twice in Polygon's own way (run-count), which cannot be judged here")
	}
	r.set = judging.Testsets[i]
	if judging.InputFile != "stdin" {
		r.p.InputFile = judging.InputFile
	}
	if judging.OutputFile != "stdout" {
		r.p.OutputFile = judging.OutputFile
	}
	for _, tag := range r.xml.Tags {
		r.p.Keywords = append(r.p.Keywords, tag.Value)
	}
	return nil
}

func (r *reader) readLimits(context.Context) error {
	const maxMilliseconds, maxMemory = 1e9, 1 << 40
	if r.set.Milliseconds <= 0 || r.set.Milliseconds > maxMilliseconds || r.set.Memory <= 0 || r.set.Memory > maxMemory {
		return errs.Errorf(errs.Invalid, "problem.xml needs a time-limit in milliseconds and a memory-limit in bytes")
	}
	limits := problem.DefaultLimits(r.p.Tests)
	limits.Time, limits.TimeAssumed, limits.Memory = time.Duration(r.set.Milliseconds)*time.Millisecond, false, r.set.Memory
	if slices.ContainsFunc(r.p.Tests, func(t problem.Test) bool { return !t.Answer.Exists() }) {
		limits.Output = max(limits.Output, 64<<20) // the answers' sizes are not known yet
	}
	r.p.Limits = limits
	return nil
}
