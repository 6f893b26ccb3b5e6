package icpc

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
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
	files := slices.Concat(samples, secret)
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
	return nil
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
		t.leave(leftNoAnswer, file)
	case ".ans":
		if !t.IsFile(base + ".in") {
			t.leave(leftNoInput, file)
		}
	case ".statement":
		if name, ok := strings.CutSuffix(base, ".in"); ok && !t.IsFile(base) {
			return t.readSample(ctx, name)
		}
	case ".yaml", ".out", ".download":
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
	if s.hasArgs || t.IsDir(base+".files") {
		return errs.Errorf(errs.Invalid, "%s gives the program arguments or files, and here a program gets only standard input", base)
	}
	input, err := t.Scan(ctx, base+".in")
	if err != nil {
		return err
	}
	answer, err := t.Scan(ctx, answerFile)
	if err != nil {
		return err
	}
	if !t.groups[s.group.Name] {
		t.groups[s.group.Name] = true
		t.pkg.Groups = append(t.pkg.Groups, s.group)
	}
	t.pkg.AddTest(problem.Test{
		Name: strings.TrimPrefix(base, "data/"), Groups: []string{s.group.Name}, Secret: !isSample(base),
		Input: input.File, Answer: answer.File, InputFlags: s.inputFlags, OutputFlags: s.outputFlags,
	})
	return nil
}

func isSample(base string) bool { return strings.HasPrefix(base, "data/sample/") }

// readSample adds a test to those that the statement shows, if it is a sample.
func (t *testReader) readSample(ctx context.Context, base string) error {
	if !isSample(base) {
		return nil
	}
	var shown [2]problem.File
	for i, endings := range [][]string{{".in.statement", ".in"}, {".ans.statement", ".out", ".ans"}} {
		found := slices.IndexFunc(endings, func(ending string) bool { return t.IsFile(base + ending) })
		if found < 0 {
			return nil
		}
		s, err := t.Scan(ctx, base+endings[found])
		if err != nil {
			return err
		}
		shown[i] = s.File
	}
	t.pkg.Samples = append(t.pkg.Samples, problem.Sample{Name: strings.TrimPrefix(base, "data/sample/"), Input: shown[0], Answer: shown[1]})
	return nil
}
