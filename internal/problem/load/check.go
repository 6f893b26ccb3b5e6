package load

import (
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
	if len(p.Statements) == 0 {
		p.Warn("It has no statement.")
	}
	if !slices.ContainsFunc(p.Tests, func(t problem.Test) bool { return t.Secret }) {
		p.Warn("It has no secret tests, so programs are judged on the samples alone.")
	}
	if _, ok := p.Reference(); !ok {
		p.Warn("It has no accepted jury program or reference, so a failing input cannot be shrunk.")
	}
	if len(p.InputValidators) == 0 && !p.Rules.Exists() {
		p.Note("It has no input validator, so a shrunk input cannot be checked to be legal.")
	}
	switch seconds := p.Limits.Time.Seconds(); {
	case p.Limits.Given():
		p.Note("It states no time limit, so it gets %g s.", seconds)
	case p.Limits.TimeAssumed && slices.ContainsFunc(p.Jury, problem.JuryProgram.BoundsTime):
		p.Note("It states no time limit, so one is derived from the jury's programs when they are first run.")
	case p.Limits.TimeAssumed:
		p.Warn("It states no time limit, and has no program to derive one from, so it gets %g s.", seconds)
	}
}
