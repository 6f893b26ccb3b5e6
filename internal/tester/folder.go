package tester

import (
	"context"
	"fmt"
	"os"
	"path"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/program"
)

// ReadFolder returns a test for each pair of an input and an answer in a folder or an
// archive, and a sentence on each file that it left out.
func ReadFolder(folder string) (tests []Test, notes []string, err error) {
	if _, err := os.Stat(folder); err != nil {
		return nil, nil, errs.Errorf(errs.Invalid, "there is no folder %s", folder)
	}
	for file := range unpack.Walk(folder) {
		switch {
		case file.Skipped != "":
			notes = append(notes, fmt.Sprintf("%s was left out: %s.", file.Name, file.Skipped))
		case file.Answer == nil:
			notes = append(notes, fmt.Sprintf("%s was left out: it has no answer beside it.", file.Name))
		default:
			tests = append(tests, Test{Name: path.Clean(file.Name)}.With(Data{file.Data, file.Answer}))
		}
	}
	if len(tests) == 0 {
		return nil, notes, errs.Errorf(errs.Invalid, "%s holds no tests: it needs pairs such as 1.in and 1.ans, or 1.in and 1.out", folder)
	}
	return tests, notes, nil
}

// Unknown is the [Problem] for a folder of tests that come with nothing else. It has
// usual limits, and compares outputs token by token.
type Unknown struct{}

// Limits returns two seconds and 1 GiB.
func (Unknown) Limits() program.Limits {
	return program.Limits{CPU: 2 * time.Second, Memory: 1 << 30, Output: 64 << 20}
}

// Tests returns none: they come from [Tester].Tests.
func (Unknown) Tests() []Test { return nil }

// Run uses the default validator.
func (Unknown) Run(ctx context.Context, p *program.Program, test Test, limits program.Limits) (Trial, error) {
	return RunAndCompare(ctx, p, test, limits)
}
