package icpc_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
)

// subtasks has a sample, g1 with the tests a and b, and g2 with a again and c.
func subtasks(more files) files {
	return icpctest.Sum().Without("data/secret").With(files{
		"data/secret/g1/a.in": "a", "data/secret/g1/a.ans": "", "data/secret/g1/b.in": "b", "data/secret/g1/b.ans": "",
		"data/secret/g2/a.in": "a", "data/secret/g2/a.ans": "", "data/secret/g2/c.in": "c", "data/secret/g2/c.ans": "",
	}).With(more)
}

// grade gives each group's score, if the tests whose names end in those letters have those outcomes.
func grade(p *problem.Problem, outcomes map[string]problem.Outcome) string {
	scores, err := p.Points.Grade(func(name string) (problem.Outcome, error) {
		if outcome, ok := outcomes[name[len(name)-1:]]; ok {
			return outcome, nil
		}
		return problem.Outcome{Verdict: problem.AC}, nil
	}, func(flags []string, input string) (string, error) {
		return fmt.Sprint(flags[0], " ", strings.Count(input, "AC")), nil
	})
	if errors.Is(err, problem.ErrGrading) {
		return "judge error"
	}
	var all []string
	for _, s := range scores {
		if s.Skipped {
			s.Verdict = "skipped"
		}
		all = append(all, fmt.Sprintf("%s %g/%g", s.Verdict, s.Points, s.Max))
	}
	return strings.Join(all, ", ")
}

func TestPoints(t *testing.T) {
	type outcomes = map[string]problem.Outcome
	wa, tle := problem.Outcome{Verdict: problem.WA}, problem.Outcome{Verdict: problem.TLE}
	scored := func(x float64) problem.Outcome { return problem.Outcome{Verdict: problem.AC, Score: &x} }
	olympiad := files{
		"problem.yaml":                 "type: scoring",
		"data/testdata.yaml":           "{on_reject: continue, grader_flags: ignore_sample, range: 0 100}",
		"data/sample/testdata.yaml":    "{accept_score: 0, grader_flags: first_error}",
		"data/secret/testdata.yaml":    "grader_flags: first_error accept_if_any_accepted",
		"data/secret/g1/testdata.yaml": "{on_reject: break, grader_flags: min, accept_score: 30}",
		"data/secret/g2/testdata.yaml": "{on_reject: break, grader_flags: min, accept_score: 70}",
	}
	newest := files{
		"problem.yaml":                   "{problem_format_version: 2025-09, type: scoring}",
		"output_validator/check.py":      "",
		"data/secret/g1/test_group.yaml": "max_score: 30",
		"data/secret/g2/test_group.yaml": "{max_score: 70, score_aggregation: sum, require_pass: secret/g1}",
	}
	custom := func(flags string) files {
		return olympiad.With(files{"graders/g.py": "", "data/secret/g2/testdata.yaml": "{grading: custom, range: 0 70, grader_flags: " + flags + "}"})
	}
	// The scores are of the problem, sample, secret, g1 and g2.
	for _, test := range []struct {
		files    files
		outcomes outcomes
		want     string
	}{
		{olympiad, outcomes{"1": wa}, "AC 100/100, WA 0/0, AC 100/100, AC 30/30, AC 70/70"},
		{olympiad, outcomes{"c": tle}, "AC 30/100, AC 0/0, AC 30/100, AC 30/30, TLE 0/70"},
		{olympiad, outcomes{"b": wa, "c": tle}, "WA 0/100, AC 0/0, WA 0/100, WA 0/30, TLE 0/70"},
		{files{"problem.yaml": "type: scoring"}, nil, "AC 5/5, AC 1/1, AC 4/4, AC 2/2, AC 2/2"},
		{files{"problem.yaml": "type: scoring"}, outcomes{"b": wa}, "WA 0/5, AC 1/1, WA 0/4, WA 0/2, skipped 0/2"},
		{
			files{"problem.yaml": "type: scoring", "data/testdata.yaml": "{on_reject: continue, grader_flags: avg}"},
			outcomes{"b": wa, "c": tle}, "TLE 0/1, AC 1/1, TLE 0/1, WA 0/1, TLE 0/1",
		},
		{
			olympiad.With(files{"problem.yaml": "{type: scoring, validation: custom score}", "output_validators/v.py": ""}),
			outcomes{"a": scored(5)}, "AC 10/100, AC 0/0, AC 10/0, AC 5/0, AC 5/0",
		},
		{custom("AC"), outcomes{"c": wa}, "AC 31/100, AC 0/0, AC 31/100, AC 30/30, AC 1/70"},
		{custom("nonsense"), nil, "judge error"},
		{newest, outcomes{"1": wa, "c": tle}, "AC 65/100, WA 0/0, AC 65/100, AC 30/30, AC 35/70"},
		{newest, outcomes{"b": tle}, "TLE 0/100, AC 0/0, TLE 0/100, TLE 0/30, skipped 0/70"},
		{newest, outcomes{"c": {Verdict: problem.AC, Multiplier: new(0.2)}}, "AC 72/100, AC 0/0, AC 72/100, AC 30/30, AC 42/70"},
		{newest, outcomes{"c": scored(36)}, "judge error"},
	} {
		p, _ := read(t, subtasks(test.files))
		equal(t, fmt.Sprint(test.files, test.outcomes), grade(p, test.outcomes), test.want)
	}
}

func TestClaims(t *testing.T) {
	p, _ := read(t, subtasks(files{
		"problem.yaml":                        "type: scoring",
		"submissions/submissions.yaml":        "'*/b.py': {score: [1, 2.5], 'secret/*/a': {permitted: [AC]}}",
		"submissions/partially_accepted/a.py": "# @EXPECTED_GRADES@ AC TLE",
		"submissions/partially_accepted/b.py": "",
	}))
	equal(t, "in a comment", p.Jury[1].Claims, []problem.Claim{
		{Name: "secret/g1", Tests: []string{"secret/g1/a", "secret/g1/b"}, Permitted: []problem.Verdict{problem.AC}},
		{Name: "secret/g2", Tests: []string{"secret/g1/a", "secret/g2/c"}, Required: []problem.Verdict{problem.TLE}},
	})
	equal(t, "in the file", fmt.Sprint(*p.Jury[2].Points, p.Jury[2].Claims[0].Tests), "{1 2.5} [secret/g1/a]")
}

func TestIgnoredSampleIsOnlyShown(t *testing.T) {
	p, _ := read(t, icpctest.Sum().With(files{"data/testdata.yaml": "grader_flags: ignore_sample"}))
	equal(t, "tests and samples", []int{len(p.Tests), len(p.Samples)}, []int{1, 1})
}

func TestDerivingATimeLimit(t *testing.T) {
	for config, want := range map[string]string{
		"":                             "2s [true false]",
		"limits: {time_multiplier: 7}": "3s [true false]",
		"{problem_format_version: 2025-09, limits: {time_resolution: 0.25}}": "750ms [true true]",
	} {
		p, _ := read(t, icpctest.Sum().Without(".timelimit").With(files{"problem.yaml": config, "submissions/wrong_answer/a.py": ""}))
		limits := p.Limits.Derive(350*time.Millisecond, "a.py")
		equal(t, config, fmt.Sprint(limits.Time, " ", []bool{p.Jury[0].BoundsTime(), p.Jury[1].BoundsTime()}), want)
		equal(t, "needs time", []bool{p.Limits.NeedsTime(), limits.NeedsTime()}, []bool{true, false})
	}
}

func TestInteractionIsShownInPlaceOfTheValidatorsFiles(t *testing.T) {
	p, opener := read(t, icpctest.Sum().Without("data/secret/big.ans").With(files{
		"problem.yaml": "validation: custom interactive", "output_validators/talk.py": "", "data/sample/2.interaction": "<1\n>2\n",
	}))
	equal(t, "interactor", fmt.Sprint(p.Interactor.Name, len(p.OutputValidators), p.Passes), "talk.py0 0")
	equal(t, "samples", len(p.Samples), 1)
	equal(t, "sample", contents(t, opener, p.Samples[0].Interaction), "<1\n>2\n")
	equal(t, "answer that is not needed", contents(t, opener, p.Tests[1].Answer), "")

	p, _ = read(t, icpctest.Sum().With(files{
		"problem.yaml": "{problem_format_version: 2025-09, type: multi-pass, limits: {validation_passes: 3}}", "output_validator/a.py": "",
	}))
	equal(t, "passes and validators", []int{p.Passes, len(p.OutputValidators)}, []int{3, 1})
}
