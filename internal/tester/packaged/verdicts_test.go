//go:build unix

package packaged

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

type files = icpctest.Files

func sh(script string) string { return "#!/bin/sh\n" + script + "\n" }

// echo is a package whose answers are its inputs.
func echo(config string, more files) files {
	return files{
		"problem.yaml": config, ".timelimit": "5",
		"data/sample/1.in": "1\n", "data/sample/1.ans": "1\n", "data/secret/1.in": "2\n", "data/secret/1.ans": "2\n",
	}.With(more)
}

func bothWays(t *testing.T, test func(*testing.T, *program.Runner)) {
	for name, sandbox := range map[string]bool{"plain": false, "sandbox": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runner, err := program.New(t.Context(), program.Options{CacheDir: t.TempDir(), Sandbox: sandbox})
			if err != nil && (os.Getenv("CI") == "" || runtime.GOOS != "linux") {
				t.Skip(err)
			}
			test(t, must(runner, err))
		})
	}
}

func plainRunner(t *testing.T) *program.Runner {
	return must(program.New(t.Context(), program.Options{CacheDir: t.TempDir()}))
}

func openWith(t *testing.T, runner *program.Runner, from files) (*Problem, error) {
	pkg, opener, closer, err := load.Load(t.Context(), from.Dir(t, "problem"), load.Options{})
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { closer.Close() })
	return Open(t.Context(), pkg, opener, runner)
}

// judgeSource judges and explains one source file, or a shell script called "run".
func judgeSource(t *testing.T, p *Problem, name, text string) tester.Report {
	t.Helper()
	built, err := p.Build(t.Context(), program.Source{Name: name, Packaged: name == "run", Files: []program.File{{Name: name, Data: []byte(text)}}})
	if errors.As(err, new(*program.MissingCompilerError)) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	judge := tester.Tester{Problem: p, Program: must(built, err)}
	return must(judge.Explain(t.Context(), must(judge.Judge(t.Context()))))
}

func wantText(t *testing.T, r tester.Report, verdict tester.Verdict, parts ...string) {
	t.Helper()
	text := r.Text() + strings.Join(r.Notes, "\n")
	if r.Verdict != verdict || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(text, part) }) {
		t.Errorf("want %s with %q, got:\n%s", verdict, parts, text)
	}
}

func TestWhatAPackageAddsDecidesTheVerdict(t *testing.T) {
	const newest = "problem_format_version: 2025-09\n"
	bothWays(t, func(t *testing.T, runner *program.Runner) {
		for _, c := range []struct {
			files      files
			name, text string
			want       tester.Verdict
			says       string
		}{
			{echo(newest, files{"include/default/step": "0"}), "run", sh(`read n; echo $((n + $(cat step)))`), tester.Accepted, ""},
			{echo(newest, files{"include/default/table": "\x00"}), "run", sh(`[ -s table ] && cat`), tester.Accepted, ""},
			{
				echo(newest, files{"output_validator/v.py": "open('table.bin')\nraise SystemExit(42)", "output_validator/table.bin": "\x00"}),
				"a.py", "pass", tester.Accepted, "",
			},
			{
				echo("type: scoring", files{"data/testdata.yaml": "{grader_flags: ignore_sample, on_reject: continue}"}),
				"run", sh("echo 2"), tester.Accepted, "does not count its samples",
			},
			{
				echo("{type: scoring, validation: custom score}", files{"output_validators/v/run": sh(`echo 0 >$3score.txt; exit 42`)}),
				"run", sh("cat"), tester.WrongAnswer, "Wrong answer, 0 points",
			},
			{
				echo(newest, files{"include/python3/__main__.py": "import main\nprint(main.same(input()))"}),
				"main.py", "def same(x): return x\nif __name__ == '__main__': print('self-test')", tester.Accepted, "",
			},
		} {
			wantText(t, judgeSource(t, must(openWith(t, runner, c.files)), c.name, c.text), c.want, c.says)
		}

		p := must(openWith(t, runner, echo(newest, files{"input_validators/v/run": sh(`grep -qf words && exit 42`), "input_validators/v/words": "1\n2\n"})))
		if audit := must(p.Audit(t.Context(), tester.Tester{}, nil)); len(audit.Disagreements()) > 0 || audit.Validators[0].Verdict != tester.Accepted {
			t.Error("a validator's data file:", audit.Summary())
		}
		_, err := openWith(t, runner, echo(newest, files{"static_validator/run": sh("exit 43"), "data/secret/test_group.yaml": "static_validation_score: pass-fail"}))
		if errs.KindOf(err) != errs.Invalid || !strings.Contains(err.Error(), "static_validat") {
			t.Error("a static validator:", err)
		}
	})
}

func TestOnlyTheNamedLanguagesAreJudged(t *testing.T) {
	t.Parallel()
	p := must(openWith(t, plainRunner(t), echo("{problem_format_version: 2025-09, languages: [cpp]}", nil)))
	_, err := p.Build(t.Context(), program.Source{Name: "a.py", Files: []program.File{{Name: "a.py"}}})
	if refusal, ok := errors.AsType[*program.CompileError](err); !ok || !strings.Contains(refusal.Output, "only these languages: cpp") {
		t.Error(err)
	}
}

func TestAJuryProgramHasTheLanguageThatThePackageNames(t *testing.T) {
	t.Parallel()
	p := must(openWith(t, plainRunner(t), echo("problem_format_version: 2025-09", files{
		"submissions/accepted/a.py":    "if False: xrange(1)\nprint(input(), end='\\n')", // it looks like Python 2
		"submissions/submissions.yaml": "accepted/a.py: {language: python3}",
	})))
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip(err)
	}
	if audit := must(p.Audit(t.Context(), tester.Tester{}, nil)); audit.Programs[0].Verdict != tester.Accepted {
		t.Errorf("%+v", audit.Programs[0])
	}
}

func TestTheJudgesMessageHasAFieldOfItsOwn(t *testing.T) {
	t.Parallel()
	validator := sh(`echo the answer is 7 >$3judgemessage.txt; echo try again >$3teammessage.txt; exit 43`)
	r := judgeSource(t, must(openWith(t, plainRunner(t), echo("validation: custom", files{"output_validators/v/run": validator}))), "run", sh("cat"))
	wantText(t, r, tester.WrongAnswer, "try again", "the answer is 7")
	r.Tests[0].JudgeMessage, r.Tests[1].JudgeMessage, r.Smallest.JudgeMessage = "", "", ""
	if rest := string(must(json.Marshal(r))); strings.Contains(rest, "answer is") {
		t.Error(rest)
	}
}

func TestTestlibCheckers(t *testing.T) {
	t.Parallel()
	p := must(openWith(t, plainRunner(t), echo("validation: custom", files{
		"output_validators/v/run": sh(`cmp -s $1 $3 || exit 3; read status points <$2; echo points $points of many >&2; exit $status`),
	})))
	p.outputValidators[0].protocol, p.pkg.Points = problem.Testlib, &problem.Points{ValidatorScores: true}
	for output, want := range map[string]tester.Verdict{
		"0": tester.Accepted, "1": tester.WrongAnswer, "2": tester.WrongAnswer, "3": tester.JudgeError, "42": tester.JudgeError,
		"7 12.5": tester.Accepted, "7 nan": tester.JudgeError,
	} {
		check := must(p.check(t.Context(), pass{test: p.tests[0]}, inMemory([]byte(output)))).Check
		if check.Verdict != want || strings.Contains(check.Message, "many") || output == "7 12.5" && *check.Score != 12.5 {
			t.Errorf("%s: %+v", output, check)
		}
	}
}

func TestNamedFiles(t *testing.T) {
	bothWays(t, func(t *testing.T, runner *program.Runner) {
		p := must(openWith(t, runner, echo("", nil)))
		p.pkg.InputFile, p.pkg.OutputFile, p.pkg.Limits.Output = "in.txt", "out.txt", 100
		wantText(t, judgeSource(t, p, "run", sh("cat in.txt - >out.txt; echo noise")), tester.Accepted)
		wantText(t, judgeSource(t, p, "run", sh("cat in.txt")), tester.WrongAnswer, "did not write out.txt")
		wantText(t, judgeSource(t, p, "run", sh(`printf '%101s' '' | cat in.txt - >out.txt`)), tester.OutputLimit)
	})
}

func TestWhatAPackageLacksIsMadeOnce(t *testing.T) {
	t.Parallel()
	runs, runner := filepath.Join(t.TempDir(), "runs"), plainRunner(t)
	whole := must(openWith(t, runner, echo("", files{
		"submissions/accepted/double/run": sh("echo >>" + runs + "; read n; echo $((2 * n))"),
		"input_validators/gen/run":        sh(`echo "$1"; exit $2`),
	})))
	pkg := *whole.pkg
	pkg.TestGenerators, pkg.Tests = pkg.InputValidators, []problem.Test{{Name: "given", Input: pkg.Tests[0].Input}, {Name: "made", Command: []string{"gen", "21", "0"}}}
	for range 2 {
		p := must(Open(t.Context(), &pkg, whole.files, runner))
		if got := fmt.Sprintf("%q", []tester.Data{must(p.tests[0].Load(t.Context())), must(p.tests[1].Load(t.Context()))}); got != `[{"1\n" "2\n"} {"21\n" "42\n"}]` {
			t.Error(got)
		}
	}
	if n := len(must(os.ReadFile(runs))); n != 2 {
		t.Errorf("the reference ran %d times", n)
	}
	pkg.Tests[1].Command[2] = "5"
	if _, err := Open(t.Context(), &pkg, whole.files, runner); errs.KindOf(err) != errs.Invalid || !strings.Contains(err.Error(), "gen 21 5 ends with exit status 5") {
		t.Error(err)
	}
}

func TestAMissingTimeLimitIsDerivedOnce(t *testing.T) {
	t.Parallel()
	runs, runner := filepath.Join(t.TempDir(), "runs"), plainRunner(t)
	from := echo("{problem_format_version: 2025-09, limits: {time_resolution: 30}}", files{
		"submissions/accepted/broken/run": sh("exit 1"), "submissions/accepted/cat/run": sh("echo >>" + runs + "; cat"),
	}).Without(".timelimit")
	for i := range 2 {
		p, derived := must(openWith(t, runner, from)), false
		if err := p.SettleTimeLimit(t.Context(), 1, func() { derived = true }); err != nil || derived != (i == 0) {
			t.Fatal(i, derived, err)
		}
		wantText(t, judgeSource(t, p, "run", sh("cat")), tester.Accepted, "Time limit: 30 s (2 × the ", "accepted/cat")
		if derived {
			must(p.Audit(t.Context(), tester.Tester{}, nil))
		}
	}
	if n := len(must(os.ReadFile(runs))); n != 2 {
		t.Errorf("the accepted program ran %d times on two tests", n)
	}
	limits := must(must(openWith(t, runner, from.Without("submissions/accepted/cat"))).DeriveTimeLimit(t.Context(), 1))
	if limits.Time != problem.DefaultTimeLimit || limits.NeedsTime() || !strings.Contains(limits.TimeOrigin(), "no accepted program that works") {
		t.Errorf("%+v", limits)
	}
}

func TestJudgingKeepsNoOutputInMemory(t *testing.T) {
	t.Parallel()
	p := must(openWith(t, plainRunner(t), echo("", nil)))
	for script, want := range map[string]tester.Verdict{"cat": tester.Accepted, "yes": tester.OutputLimit} {
		trial := must(p.Run(t.Context(), testerOf(t, p, sh(script)).Program, p.tests[0], p.Limits()))
		if trial.Verdict != want || len(trial.Input)+len(trial.Run.Stdout) > 0 {
			t.Errorf("%s: %s, with %d bytes of output", script, trial.Verdict, len(trial.Run.Stdout))
		}
	}
}
