package polygon

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// pathPattern is the form of a pattern such as "tests/%02d.a".
var pathPattern = regexp.MustCompile(`^[^%]*%(0\d)?d[^%]*$`)

// readTests adds the samples, and then the other tests.
func (r *reader) readTests(ctx context.Context) error {
	if !pathPattern.MatchString(r.set.InputPattern) || !pathPattern.MatchString(r.set.AnswerPattern) {
		return errs.Errorf(errs.Invalid, "problem.xml needs an input-path-pattern and an answer-path-pattern, such as tests/%%02d")
	}
	if len(r.set.Tests) > tree.MaxFiles {
		return errs.Errorf(errs.TooLarge, "it has more than %d tests, the limit for a package", tree.MaxFiles)
	}
	names := make([]string, len(r.set.Tests))
	for _, samples := range []bool{true, false} {
		for i, stated := range r.set.Tests {
			if stated.Sample != samples {
				continue
			}
			test, err := r.readTest(ctx, i+1, stated)
			if err != nil {
				return err
			}
			if !slices.ContainsFunc(r.p.Groups, func(g problem.Group) bool { return g.Name == test.Groups[0] }) {
				r.p.Groups = append(r.p.Groups, problem.Group{Name: test.Groups[0], InputFlags: test.InputFlags})
			}
			names[i], _ = r.p.AddTest(test)
			if stated.Sample {
				if err := r.readSample(ctx, test); err != nil {
					return err
				}
			}
		}
	}
	return r.readPoints(names)
}

func (t test) groupName() string {
	switch {
	case t.Group != "":
		return "group-" + t.Group
	case t.Sample:
		return "sample"
	}
	return "secret"
}

func (r *reader) readTest(ctx context.Context, number int, stated test) (t problem.Test, err error) {
	t = problem.Test{Name: fmt.Sprintf("%02d", number), Groups: []string{stated.groupName()}, Secret: !stated.Sample}
	t.InputFlags.All = []string{"--testset", r.set.Name}
	if stated.Group != "" {
		t.InputFlags.All = append(t.InputFlags.All, "--group", stated.Group)
	}
	if answer := fmt.Sprintf(r.set.AnswerPattern, number); r.IsFile(answer) {
		if t.Answer, err = r.ScanLines(ctx, answer); err != nil {
			return t, err
		}
	}
	input := fmt.Sprintf(r.set.InputPattern, number)
	if r.IsFile(input) {
		t.Input, err = r.ScanLines(ctx, input)
		return t, err
	}
	// A command is split at its spaces, and only what it prints is taken.
	found := false
	if t.Command = strings.Fields(stated.Command); len(t.Command) > 0 && stated.FromFile == "" && !strings.ContainsAny(stated.Command, `"'`) {
		found, err = r.addGenerator(ctx, t.Command)
	}
	if err == nil && !found {
		err = errs.Errorf(errs.Invalid, "it lacks %s, which cannot be made here; download the full Linux package from Polygon", input)
	}
	return t, err
}

// readSample prefers what the statement shows, which may differ from the test.
// The test of an interactive problem is the interactor's, and is never shown.
func (r *reader) readSample(ctx context.Context, test problem.Test) (err error) {
	r.examples++
	sample := problem.Sample{Name: strconv.Itoa(r.examples)}
	if r.p.Interactor == nil {
		sample.Input, sample.Answer = test.Input, test.Answer
	}
	for _, s := range r.xml.Statements {
		example := path.Join(path.Dir(s.Path), fmt.Sprintf("example.%02d", r.examples))
		if r.IsFile(example) && r.IsFile(example+".a") {
			if sample.Input, err = r.ScanLines(ctx, example); err == nil {
				sample.Answer, err = r.ScanLines(ctx, example+".a")
			}
			break
		}
	}
	if sample.Input.Exists() && sample.Answer.Exists() {
		r.p.Samples = append(r.p.Samples, sample)
	}
	return err
}
