// Package tester gives a program its verdict on a problem, and explains a failure.
//
// A [Tester] joins a [Problem] and a built program. It works in two steps, which
// may run on different machines:
//
//   - [Tester.Judge] runs the problem's tests and returns a [Report].
//   - [Tester.Explain] takes that report and adds the smallest failing input, the
//     known mistake that the program has, and what experiments found.
//
// [Tester.Hunt] looks for a failure among generated inputs, and [Tester.Shrink]
// starts from an input that the caller has.
//
// A Problem needs only limits, tests and a way to run a program on one. It may also be
// a [Builder], a [Grader], a [Preparer], a [Shrinker], a [Generator] or a [Diagnoser],
// and help to explain a failure in the other ways of new_inputs.go.
//
// A returned error always means that we failed, or that the context ended. Whatever
// the program does is a [Verdict].
package tester

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester/cause"
)

// A Problem is what a program is tested on. Its methods are safe for concurrent use.
type Problem interface {
	Limits() program.Limits
	// Tests returns the tests in the order of judging, each with a name of its own.
	Tests() []Test
	// Run runs the program on a test, in the problem's own way, and judges the run.
	// The test is one of Tests, or one that the problem made for shrinking or hunting.
	// Run leaves the trial's Test and Data to its caller.
	Run(ctx context.Context, p *program.Program, test Test, limits program.Limits) (Trial, error)
}

// A Check is a problem's opinion of one run.
type Check struct {
	Verdict Verdict
	Message string // what is wrong, in a sentence or two
	// JudgeMessage is a validator's message for admins. It may give the answer away.
	JudgeMessage string
	Rating
	// Note is a sentence for the report's notes, such as why another judge might
	// refuse an accepted output. It must not quote the test.
	Note string
}

// A Trial is one run of the program on one test, with its verdict.
type Trial struct {
	Test Test
	Data
	Check
	Run program.Result
	// Exchange is set if the test asked for a Record, and the problem has one to give.
	Exchange *Exchange
}

// Try runs the program on a test and judges the run. It is safe for concurrent use.
type Try func(context.Context, Test) (Trial, error)

// A Builder is a [Problem] that has a part in building a program, as when it adds files.
type Builder interface {
	// Build takes the place of [program.Runner.Build].
	Build(ctx context.Context, source program.Source) (*program.Program, error)
}

// A Timed is a [Problem] that may have no time limit of its own.
type Timed interface {
	// TimeLimitOrigin says where the limit came from. It is empty if the problem states it.
	TimeLimitOrigin() string
}

// A Diagnoser is a [Problem] that can say more about a failure than its verdict.
type Diagnoser interface {
	// Diagnose is given every earlier trial of the explanation, and may try more
	// inputs. It says nothing that any of those trials contradicts. When ctx ends it
	// returns what is certain so far, with no error.
	Diagnose(ctx context.Context, failure Trial, earlier []Trial, try Try) (Diagnosis, error)
}

// A Diagnosis is what a [Diagnoser] found. Any part may be empty.
type Diagnosis struct {
	Comparison *answer.Report // both answers, case by case
	Mistakes   []answer.Suspect
	Causes     []cause.Cause
}
