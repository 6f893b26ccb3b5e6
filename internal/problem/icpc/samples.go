package icpc

import (
	"context"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem"
)

func isSample(base string) bool { return strings.HasPrefix(base, "data/sample/") }

// readSample adds a test to those that the statement shows, if it is a sample.
func (t *testReader) readSample(ctx context.Context, base string) error {
	if !isSample(base) {
		return nil
	}
	sample := problem.Sample{Name: strings.TrimPrefix(base, "data/sample/")}
	if t.IsFile(base + ".interaction") {
		s, err := t.Scan(ctx, base+".interaction")
		sample.Interaction = s.File
		t.pkg.Samples = append(t.pkg.Samples, sample)
		return err
	}
	if t.legacy && t.pkg.Interactor != nil { // its files are the validator's, and must not be shown
		return nil
	}
	shown := []*problem.File{&sample.Input, &sample.Answer}
	for i, endings := range [][]string{{".in.statement", ".in"}, {".ans.statement", ".out", ".ans"}} {
		found := slices.IndexFunc(endings, func(ending string) bool { return t.IsFile(base + ending) })
		if found < 0 {
			return nil
		}
		s, err := t.Scan(ctx, base+endings[found])
		if err != nil {
			return err
		}
		*shown[i] = s.File
	}
	t.pkg.Samples = append(t.pkg.Samples, sample)
	return nil
}
