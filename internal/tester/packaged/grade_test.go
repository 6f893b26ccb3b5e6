//go:build unix

package packaged

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// scripted is a problem whose runs are not made: each input has its verdict.
type scripted struct {
	*Problem
	verdicts []tester.Verdict
}

func (s scripted) Run(ctx context.Context, _ *program.Program, test tester.Test, _ program.Limits) (tester.Trial, error) {
	input := must(strconv.Atoi(string(must(tester.ReadAll(ctx, test.Input)))))
	return tester.Trial{Check: tester.Check{Verdict: s.verdicts[input]}}, nil
}

// A subtask is a group in the plain model. Its tests are numbers, which may repeat.
type subtask struct {
	tests   []int
	perTest bool // each test earns its share
	needs   int  // the earlier subtask that must pass, or -1
}

const subtaskPoints = 12 // which one to four tests share exactly

func modelPoints(subtasks []subtask, verdicts []tester.Verdict) (points float64, easiest string) {
	passed := make([]bool, len(subtasks))
	for i, s := range subtasks {
		if s.needs >= 0 && !passed[s.needs] {
			continue
		}
		right := len(slices.DeleteFunc(slices.Clone(s.tests), func(test int) bool { return verdicts[test] != tester.Accepted }))
		if passed[i] = right == len(s.tests); passed[i] || s.perTest {
			points += float64(right * subtaskPoints / len(s.tests))
		}
		if !passed[i] && easiest == "" {
			easiest = fmt.Sprint("secret/g", i)
		}
	}
	return points, easiest
}

func randomSubtasks(random *rand.Rand, legacy bool, inputs int) ([]subtask, files) {
	subtasks := make([]subtask, 1+random.IntN(4))
	from := files{
		"problem.yaml": "{problem_format_version: 2025-09, type: scoring}", "data/sample/0.in": "0", "data/sample/0.ans": "",
		"data/secret/test_group.yaml": fmt.Sprint("max_score: ", subtaskPoints*len(subtasks)),
	}
	if legacy {
		from = from.Without("data/secret").With(files{
			"problem.yaml": "type: scoring", "data/testdata.yaml": "{on_reject: continue, grader_flags: ignore_sample}",
			"data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted",
		})
	}
	for i := range subtasks {
		s, dir := subtask{perTest: random.IntN(3) == 0, needs: -1}, fmt.Sprint("data/secret/g", i, "/")
		for j := range 1 + random.IntN(4) {
			s.tests = append(s.tests, random.IntN(inputs))
			from[fmt.Sprint(dir, j, ".in")], from[fmt.Sprint(dir, j, ".ans")] = fmt.Sprint(s.tests[j]), ""
		}
		settings := fmt.Sprintf("max_score: %d\nscore_aggregation: %s\n", subtaskPoints, map[bool]string{true: "sum", false: "pass-fail"}[s.perTest])
		switch earlier := random.IntN(len(subtasks)); {
		case legacy && s.perTest:
			from[dir+"testdata.yaml"] = fmt.Sprintf("{grader_flags: sum always_accept, accept_score: %d}", subtaskPoints/len(s.tests))
		case legacy:
			from[dir+"testdata.yaml"] = fmt.Sprintf("{on_reject: break, grader_flags: min, accept_score: %d}", subtaskPoints)
		case earlier < i && !subtasks[earlier].perTest:
			s.needs, from[dir+"test_group.yaml"] = earlier, fmt.Sprint(settings, "require_pass: secret/g", earlier)
		default:
			from[dir+"test_group.yaml"] = settings
		}
		subtasks[i] = s
	}
	return subtasks, from
}

func TestPointsAreThoseOfThePlainModelHoweverTestsAreSkipped(t *testing.T) {
	t.Parallel()
	const inputs = 6
	random, runner := rand.New(rand.NewPCG(1, 2)), plainRunner(t)
	possible := []tester.Verdict{tester.WrongAnswer, tester.TimeLimit, tester.MemoryLimit, tester.RunTimeError}
	for round := range 40 {
		subtasks, from := randomSubtasks(random, round%2 == 0, inputs)
		p := must(openWith(t, runner, from))
		for range 10 {
			verdicts := slices.Repeat([]tester.Verdict{tester.Accepted}, inputs)
			for range random.IntN(4) {
				verdicts[random.IntN(inputs)] = possible[random.IntN(len(possible))]
			}
			points, easiest := modelPoints(subtasks, verdicts)
			for _, judge := range []tester.Tester{{}, {Jobs: 3}, {EveryTest: true}, {StopEarly: true}} {
				judge.Problem, judge.Program = scripted{p, verdicts}, new(program.Program)
				r := must(judge.Judge(t.Context()))
				if *r.Points != points || *r.MaxPoints != float64(subtaskPoints*len(subtasks)) || r.EasiestGroup != easiest ||
					(r.Verdict == tester.Accepted) != (easiest == "") || (len(r.Failures()) == 0) != (easiest == "") {
					t.Fatalf("%+v with %v: want %v points and %q, got %q and:\n%s", subtasks, verdicts, points, easiest, r.EasiestGroup, r.Text())
				}
			}
		}
	}
}

// twoSubtasks has the inputs 2 and 3 for 30 points, and 4, 5 and 6 for 70.
func twoSubtasks(more files) files {
	from := echo("type: scoring", files{
		"data/testdata.yaml":           "{on_reject: continue, grader_flags: ignore_sample}",
		"data/secret/testdata.yaml":    "grader_flags: accept_if_any_accepted",
		"data/secret/g1/testdata.yaml": "{on_reject: break, grader_flags: min, accept_score: 30}",
		"data/secret/g2/testdata.yaml": "{on_reject: break, grader_flags: min, accept_score: 70}",
	}).Without("data/secret/1.")
	for _, test := range []string{"g1/2", "g1/3", "g2/4", "g2/5", "g2/6"} {
		from["data/secret/"+test+".in"], from["data/secret/"+test+".ans"] = test[3:]+"\n", test[3:]+"\n"
	}
	return from.With(more)
}

func TestStopEarlyRunsOnlyWhatThePointsNeed(t *testing.T) {
	t.Parallel()
	judge := testerOf(t, must(openWith(t, plainRunner(t), twoSubtasks(nil))), sh("tr 2 0"))
	judge.StopEarly = true
	wantText(t, must(judge.Judge(t.Context())), tester.WrongAnswer,
		"Group sample: accepted\nGroup secret/g1: wrong answer, 0 of 30 points\nGroup secret/g2: accepted, 70 of 70 points\n",
		"Wrong answer, 70 of 100 points: 4 of 6 tests passed, and 1 was not run.")
}

func TestACustomGrader(t *testing.T) {
	t.Parallel()
	for grader, want := range map[string]tester.Verdict{`echo AC $(($1 * $(wc -l)))`: tester.Accepted, "exit 1": tester.JudgeError} {
		p := must(openWith(t, plainRunner(t), twoSubtasks(files{
			"graders/g/run": sh(grader), "data/secret/g2/testdata.yaml": "{grading: custom, grader_flags: 5, range: 0 70}",
		})))
		wantText(t, judgeSource(t, p, "run", sh("cat")), want, map[tester.Verdict]string{tester.Accepted: "45 of 100 points", tester.JudgeError: "the grader broke"}[want])
	}
}

func TestTheRangeOfTheWholeIsNotThatOfEachGroup(t *testing.T) {
	t.Parallel()
	p := must(openWith(t, plainRunner(t), twoSubtasks(files{
		"graders/g/run": sh("echo AC $1"), "data/testdata.yaml": "{grader_flags: ignore_sample, range: 0 100}",
		"data/secret/g1/testdata.yaml": "{grading: custom, grader_flags: 30}", "data/secret/g2/testdata.yaml": "{grading: custom, grader_flags: 70}",
	})))
	wantText(t, judgeSource(t, p, "run", sh("cat")), tester.Accepted, "accepted, 70 points", "100 of 100 points")
}

// twoGroups is twoSubtasks in the newer format.
func twoGroups(more files) files {
	return twoSubtasks(nil).Without("data/testdata").Without("data/secret/testdata").Without("data/secret/g1/testdata").Without("data/secret/g2/testdata").With(files{
		"problem.yaml":                   "{problem_format_version: 2025-09, type: scoring}",
		"data/secret/g1/test_group.yaml": "{max_score: 30, score_aggregation: sum}", "data/secret/g2/test_group.yaml": "max_score: 70",
	}).With(more)
}

func TestAScoreOutsideTheRangeOfItsTestIsAJudgeError(t *testing.T) {
	t.Parallel()
	p := must(openWith(t, plainRunner(t), twoGroups(files{"output_validator/run": sh(`read a; [ $a = no ] || echo $a >$3score.txt; exit 42`)})))
	for score, want := range map[string]tester.Verdict{"15": tester.Accepted, "16": tester.JudgeError, "-1": tester.JudgeError} {
		wantText(t, judgeSource(t, p, "run", sh("read n; case $n in 2) echo "+score+";; 3) echo 0;; *) echo no;; esac")), want)
	}
}

func TestAClaimHoldsForEachGroupThatItsPatternMatches(t *testing.T) {
	t.Parallel()
	p := must(openWith(t, plainRunner(t), twoGroups(files{
		"submissions/rejected/a/run": sh("tr 2 0"), "submissions/rejected/b/run": sh("tr 2 0"),
		"submissions/submissions.yaml": "{rejected/a: {secret/g*: {score: [15, 70]}, secret: {score: 85}}, rejected/b: {secret/g1*: {score: 85}}}",
	})))
	const want = "rejected/b: it earns 15 of 30 points on secret/g1, and the package claims 85\n" +
		"Ran 0 of 0 input validators and 2 of 2 jury programs: 1 disagreement.\n"
	if got := must(p.Audit(t.Context(), tester.Tester{}, nil)).Summary(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAnAuditHoldsTheJuryToItsPoints(t *testing.T) {
	t.Parallel()
	p := must(openWith(t, plainRunner(t), twoSubtasks(files{
		"submissions/accepted/all/run":            sh("cat"),
		"submissions/partially_accepted/all/run":  sh("cat"),
		"submissions/partially_accepted/g1/run":   sh("tr 5 0 # @EXPECTED_GRADES@ AC WA"),
		"submissions/partially_accepted/less/run": sh("tr 5 0 # @EXPECTED_SCORE@: 70"),
		"submissions/partially_accepted/more/run": sh("tr 5 0 # @EXPECTED_GRADES@ AC AC"),
		"submissions/partially_accepted/slow/run": sh("tr 5 0 # @EXPECTED_GRADES@ AC TLE"),
		// Its crash comes after the failure that a quick audit stops at.
		"submissions/run_time_error/late/run": sh("read n; [ $n != 6 ]"),
	})))
	const want = `partially_accepted/all: it earns 100 of 100 points, and its folder asks for some but not all
partially_accepted/less: it earns 30 of 100 points, and the package claims 70
partially_accepted/more: wrong answer on secret/g2/5, against what the package claims for secret/g2. Line 1, column 1: expected "5", but got "0".
partially_accepted/slow: the package claims TLE on secret/g2, and no test there gives that
Ran 0 of 0 input validators and 7 of 7 jury programs: 4 disagreements.
`
	for _, settings := range []tester.Tester{{EveryTest: true}, {StopEarly: true, Jobs: 2}} {
		if got := must(p.Audit(t.Context(), settings, nil)).Summary(); got != want {
			t.Errorf("got\n%s", got)
		}
	}
}
