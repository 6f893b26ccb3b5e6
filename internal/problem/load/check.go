package load

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

var fileName = regexp.MustCompile(`^(\w[\w.-]{0,99})?$`)

// checkFileNames keeps the files that a program reads and writes in its own folder.
func checkFileNames(p *problem.Problem) error {
	for _, name := range []string{p.InputFile, p.OutputFile} {
		if !fileName.MatchString(name) {
			return errs.Errorf(errs.Invalid, "programs are to use the file %.100q, which is not a plain name such as input.txt", name)
		}
	}
	return nil
}

// requireTests refuses a problem with nothing to judge by. Leaving out a test
// would accept programs that fail it, so an input that nothing answers is refused too.
func requireTests(p *problem.Problem) error {
	if len(p.Tests) == 0 {
		return errs.Errorf(errs.Invalid, "it has no tests; %s", nameTests)
	}
	_, hasReference := p.Reference()
	if i := slices.IndexFunc(p.Tests, func(t problem.Test) bool { return !t.Answer.Exists() }); i >= 0 && !hasReference {
		return errs.Errorf(errs.Invalid, "the test %s has no answer, and there is no reference, such as reference.cpp, to give it one", p.Tests[i].Name)
	}
	return nil
}

// noteWhatIsMissing says what a problem of any format cannot do, for lack of a part.
func noteWhatIsMissing(p *problem.Problem) {
	note := func(missing bool, text string) {
		if missing {
			p.Notes = append(p.Notes, text)
		}
	}
	_, hasReference := p.Reference()
	bounded := slices.ContainsFunc(p.Jury, problem.JuryProgram.BoundsTime)
	note(len(p.Statements) == 0, "It has no statement.")
	note(!slices.ContainsFunc(p.Tests, func(t problem.Test) bool { return t.Secret }), "It has no secret tests, so programs are judged on the samples alone.")
	note(!hasReference, "It has no accepted jury program, so a failing input cannot be shrunk.")
	note(len(p.InputValidators) == 0 && !p.Rules.Exists(), "It has no input validator, so a shrunk input cannot be checked to be legal.")
	note(p.Limits.NeedsTime() && bounded, "It states no time limit, so one is derived from the jury's programs when they are first run.")
	note(p.Limits.TimeAssumed && (p.Limits.Given() || !bounded), fmt.Sprintf("It states no time limit, so it gets %g s.", p.Limits.Time.Seconds()))
}
