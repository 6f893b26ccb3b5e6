package icpc

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

func (r *reader) readTests(ctx context.Context) error {
	for _, name := range r.List("data") {
		if r.IsBroken("data/" + name) {
			r.leave(leftBrokenLink, "data/"+name)
		} else if name != "sample" && name != "secret" && !slices.Contains(groupFiles, name) {
			r.leave(leftUnused, "data/"+name)
		}
	}
	samples, err := r.files("data/sample")
	if err != nil {
		return err
	}
	secret, err := r.files("data/secret")
	if err != nil {
		return err
	}
	t := testReader{reader: r, folders: make(map[string]settings), groups: make(map[string]bool)}
	// The format says to pass over a name that starts with a dash.
	files := slices.DeleteFunc(slices.Concat(samples, secret), func(name string) bool { return strings.Contains(name, "/-") })
	// By name without the ending, so that 1.in comes before 1-big.in.
	slices.SortStableFunc(files, func(a, b string) int {
		return strings.Compare(strings.TrimSuffix(a, ".in"), strings.TrimSuffix(b, ".in"))
	})
	for _, file := range files {
		if err := t.readFile(ctx, file); err != nil {
			return err
		}
	}
	if len(r.pkg.Tests) == 0 {
		return errs.Errorf(errs.Invalid, "it has no tests: no NAME.in with a NAME.ans in data/sample or data/secret")
	}
	return t.readPoints(ctx)
}

// testReader reads the files under data.
type testReader struct {
	*reader
	folders map[string]settings
	groups  map[string]bool
}

func (t *testReader) readFile(ctx context.Context, file string) error {
	base := strings.TrimSuffix(file, path.Ext(file))
	switch path.Ext(file) {
	case ".in":
		if err := t.readSample(ctx, base); err != nil {
			return err
		}
		for _, answer := range []string{base + ".ans", base + ".out"} { // older contests have only .out
			if t.IsFile(answer) {
				return t.readTest(ctx, base, answer)
			}
		}
		if t.pkg.Interactor != nil { // it may need none
			return t.readTest(ctx, base, "")
		}
		t.leave(leftNoAnswer, file)
	case ".ans":
		if !t.IsFile(base + ".in") {
			t.leave(leftNoInput, file)
		}
	case ".statement":
		if name, ok := strings.CutSuffix(base, ".in"); ok && !t.IsFile(base) {
			return t.readSample(ctx, name)
		}
	case ".interaction":
		if !t.IsFile(base + ".in") {
			return t.readSample(ctx, base)
		}
	case ".yaml":
		if slices.Contains(groupFiles, path.Base(file)) { // a group may have no test but its static one
			s, err := t.folderSettings(path.Dir(file))
			return cmp.Or(err, refuseStaticValidator(s))
		}
	case ".out", ".download":
		// Read with the test that they belong to.
	default:
		t.leave(leftUnused, file)
	}
	return nil
}

func (t *testReader) readTest(ctx context.Context, base, answerFile string) error {
	s, err := t.testSettings(base)
	if err != nil {
		return err
	}
	if err := t.refuseUnsupported(base, s); err != nil {
		return err
	}
	// Where no points are given, a sample that is ignored is only for the statement.
	if isSample(base) && !t.pkg.Scoring && slices.Contains(t.folders["data"].own("grader_flags").words(), "ignore_sample") {
		return nil
	}
	input, err := t.Scan(ctx, base+".in")
	if err != nil {
		return err
	}
	answer := tree.Scanned{File: t.Make(base+".ans", "")}
	if answerFile != "" {
		if answer, err = t.Scan(ctx, answerFile); err != nil {
			return err
		}
	}
	if !t.groups[s.group.Name] {
		t.groups[s.group.Name] = true
		t.pkg.Groups = append(t.pkg.Groups, s.group)
	}
	name, _ := t.pkg.AddTest(problem.Test{
		Name: strings.TrimPrefix(base, "data/"), Groups: []string{s.group.Name}, Secret: !isSample(base),
		Input: input.File, Answer: answer.File, InputFlags: s.inputFlags, OutputFlags: s.outputFlags,
	})
	t.place(base, name, s)
	return nil
}
