package packaged

import (
	"testing"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// guessing has the program find the number in the input, in at most four guesses.
func guessing() files {
	return echo("validation: custom interactive", files{
		"data/sample/1.in": "3\n",
		"output_validators/v/run": sh(`read want <$1
for i in 1 2 3 4; do
	read guess || exit 43
	case $guess in
	$want) echo yes; exit 42;;
	[1-9]) echo no;;
	break) exit 1;;
	*) echo -1; exit 43;;
	esac
done
exit 43`),
	}).Without("data/secret")
}

func TestInteraction(t *testing.T) {
	bothWays(t, func(t *testing.T, runner *program.Runner) {
		p := must(openWith(t, runner, guessing()))
		for _, c := range []struct {
			script string
			want   tester.Verdict
			says   string
		}{
			{`for i in 1 2 3; do echo $i; read a; done`, tester.Accepted, ""},
			{`echo 3; read a; exit 1`, tester.RunTimeError, "  program: 3\nvalidator: yes\n"},
			{`echo 1; read a; exit 1`, tester.RunTimeError, "exit status 1"},
			{`echo 1; read a`, tester.WrongAnswer, "  program: 1\nvalidator: no\n"},
			{`echo 1; read a`, tester.WrongAnswer, "ended while the validator waited"},
			{`true`, tester.WrongAnswer, "ended while the validator waited"},
			{`echo 1; read a; echo x; read a; echo 2; exit 1`, tester.WrongAnswer, "program: x    <- the first bad line"},
			{`printf '1\n2\nx\n4\n5\n'; cat >/dev/null`, tester.WrongAnswer, "program: x    <- the first bad line"},
			{`echo 1; read a; read b`, tester.TimeLimit, "Both wait"},
			{`echo break; read a`, tester.JudgeError, "broke: exit status 1"},
		} {
			r := judgeSource(t, p, "run", sh(c.script))
			if wantText(t, r, c.want, c.says); len(r.Causes) > 0 {
				t.Errorf("%s: an experiment on batch problems found %v", c.script, r.Causes)
			}
		}
	})
}

func TestADeadlockIsExplained(t *testing.T) {
	t.Parallel()
	p := must(openWith(t, plainRunner(t), guessing()))
	for code, says := range map[string]string{
		`puts("3"); getchar();`:                   "A flush is missing",
		`printf("3"); fflush(stdout); getchar();`: "does not end in a line break",
		`getchar(); puts("3");`:                   "It is the program's turn",
	} {
		wantText(t, judgeSource(t, p, "a.c", "#include <stdio.h>\nint main() {"+code+"}"), tester.TimeLimit, "Both wait", says)
	}
}

func TestACheckerJudgesWhatATestlibInteractorWrote(t *testing.T) {
	t.Parallel()
	p := must(openWith(t, plainRunner(t), echo("validation: custom", files{
		"output_validators/check/run": sh(`cmp $2 $3`), "input_validators/talk/run": sh(`cat $1; read a || exit 2; echo $a >$2`),
	})))
	p.interactor = p.inputValidators[0]
	p.interactor.protocol, p.outputValidators[0].protocol = problem.Testlib, problem.Testlib
	wantText(t, judgeSource(t, p, "run", sh("read a; echo $a")), tester.Accepted)
	wantText(t, judgeSource(t, p, "run", sh("read a; echo 1")), tester.WrongAnswer, "1 of 2 tests passed", "differ")
	wantText(t, judgeSource(t, p, "run", sh("read a")), tester.WrongAnswer, "not in the right format")
}

func TestATestlibInteractorGivesPoints(t *testing.T) {
	t.Parallel()
	p := must(openWith(t, plainRunner(t), twoSubtasks(files{
		"problem.yaml": "{type: scoring, validation: custom}", "output_validators/check/run": sh("true"),
		"input_validators/talk/run": sh(`read a; echo >$2; echo points $a >&2; exit 7`),
	})))
	p.interactor, p.pkg.Points.ValidatorScores, p.pkg.Points.Percent = p.inputValidators[0], true, true
	p.interactor.protocol, p.outputValidators[0].protocol = problem.Testlib, problem.Testlib
	wantText(t, judgeSource(t, p, "run", sh("echo 50")), tester.Accepted, "50 of 100 points")
	wantText(t, judgeSource(t, p, "run", sh("echo 0")), tester.WrongAnswer, "earns none of the test's points")
}

func TestPasses(t *testing.T) {
	// The validator hands the program's output back until it is "done". It counts the passes in a file.
	const validator = `echo >>$3count; read said
case $said in
done) [ $(wc -l <$3count) -eq 2 ] && exit 42; exit 43;;
bad) exit 43;;
*) echo $said >$3nextpass.in; echo fine >$3teammessage.txt; exit 42;;
esac`
	bothWays(t, func(t *testing.T, runner *program.Runner) {
		for kind, first := range map[string]string{"multi-pass": "", "[multi-pass, interactive]": "cat $1; "} {
			p := must(openWith(t, runner, echo("{problem_format_version: 2025-09, type: "+kind+"}", files{"output_validator/run": sh(first + validator)}).Without("data/secret")))
			wantText(t, judgeSource(t, p, "run", sh(`read a; [ $a = next ] && echo done || echo next`)), tester.Accepted)
			wantText(t, judgeSource(t, p, "run", sh(`read a; [ $a = next ] && echo bad || echo next`)), tester.WrongAnswer, "rejects the output. That was in pass 2.")
			wantText(t, judgeSource(t, p, "run", sh(`read a; echo done`)), tester.WrongAnswer)
			wantText(t, judgeSource(t, p, "run", sh(`read a; [ $a != next ] && echo next`)), tester.RunTimeError, "  program: next\n[pass 2]\nvalidator: next\n")
			wantText(t, judgeSource(t, p, "run", sh(`read a; echo $a`)), tester.JudgeError, "more than the 2 passes")
		}
	})
}
