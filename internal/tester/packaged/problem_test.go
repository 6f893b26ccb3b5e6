//go:build unix

package packaged

import (
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// The programs of these tests are awk scripts, which start at once and need no compiler.
func awk(script string) string { return "#!/bin/sh\nexec awk -v args=\"$*\" '" + script + "'\n" }

const (
	rightMax = `NR == 2 { m = $1; for (i = 2; i <= NF; i++) if ($i > m) m = $i; print m }`
	// skipsLast never looks at the last of several numbers.
	skipsLast = `NR == 2 { m = $1; for (i = 2; i < NF; i++) if ($i > m) m = $i; print m }`
	// validate wants n, up to its argument, and then n numbers from 1 to 999.
	validate = `NR == 1 { n = $1; ok = NF == 1 && n >= 1 && n <= args + 0 }
		NR == 2 { ok = ok && NF == n && /^[1-9][0-9]?[0-9]?( [1-9][0-9]?[0-9]?)*$/ }
		END { if (ok && NR == 2) exit 42; print "not a list"; exit 43 }`
)

// maximum is a package that asks for the largest of n numbers.
func maximum() icpctest.Files {
	return icpctest.Files{
		"problem.yaml":                     "name: Maximum\n",
		".timelimit":                       "5\n",
		"problem_statement/problem.tex":    "Print the largest number.\n",
		"data/sample/testdata.yaml":        "input_validator_flags: 100\n",
		"data/sample/1.in":                 "3\n50 70 60\n",
		"data/sample/1.ans":                "70\n",
		"data/secret/large/testdata.yaml":  "input_validator_flags: 100\n",
		"data/secret/large/1.in":           "12\n311 95 420 77 95 130 555 28 640 13 402 998\n",
		"data/secret/large/1.ans":          "998\n",
		"data/secret/large/2.in":           "-> ../small/1.in",
		"data/secret/large/2.ans":          "-> ../small/1.ans",
		"data/secret/small/testdata.yaml":  "input_validator_flags: 4\n",
		"data/secret/small/1.in":           "4\n900 10 10 20\n",
		"data/secret/small/1.ans":          "900\n",
		"input_validators/list/run":        awk(validate),
		"submissions/accepted/loop/run":    awk(rightMax),
		"submissions/wrong_answer/few/run": awk(skipsLast),
	}
}

func loadProblem(t *testing.T, files icpctest.Files) *Problem {
	t.Helper()
	pkg, opener, closer, err := load.Load(t.Context(), files.Dir(t, "maximum"), load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { closer.Close() })
	return must(Open(t.Context(), pkg, opener, must(program.New(t.Context(), program.Options{CacheDir: t.TempDir()}))))
}

func testerOf(t *testing.T, p *Problem, script string) tester.Tester {
	t.Helper()
	source := program.Source{Name: "mine", Packaged: true, Files: []program.File{{Name: "run", Data: []byte(script)}}}
	return tester.Tester{Problem: p, Program: must(p.Build(t.Context(), source)), Jobs: 2, ShrinkTime: 1 << 40}
}

func TestEachGroupGetsAVerdict(t *testing.T) {
	t.Parallel()
	p := loadProblem(t, maximum())
	for script, want := range map[string]string{
		rightMax:  "sample accepted, secret/large accepted, secret/small accepted",
		skipsLast: "sample accepted, secret/large wrong-answer, secret/small accepted",
		// The test with 900 is run once, and belongs to both groups.
		`NR == 2 && $1 == 900 { exit 3 }` + rightMax: "sample accepted, secret/large run-time-error, secret/small run-time-error",
	} {
		report := must(testerOf(t, p, awk(script)).Judge(t.Context()))
		var got []string
		for _, group := range report.Groups {
			got = append(got, group.Name+" "+string(group.Verdict))
		}
		if strings.Join(got, ", ") != want || len(report.Tests) != 3 {
			t.Errorf("%s: got %v on %d tests, want %s", script, got, len(report.Tests), want)
		}
	}
}

func TestOutputValidators(t *testing.T) {
	custom := func(script string) icpctest.Files {
		return icpctest.Files{"problem.yaml": "validation: custom\nvalidator_flags: lenient\n", "output_validators/v/run": "#!/bin/sh\n" + script}
	}
	const nearly = `NR == 2 { m = $1; for (i = 2; i <= NF; i++) if ($i > m) m = $i; print m + 0.001 }`
	for name, c := range map[string]struct {
		files   icpctest.Files
		want    tester.Verdict
		message string
	}{
		"default":           {nil, tester.WrongAnswer, "70.001"},
		"default with flag": {icpctest.Files{"problem.yaml": "validator_flags: float_tolerance 0.01\n"}, tester.Accepted, ""},
		"flag of one group": {icpctest.Files{"data/sample/testdata.yaml": "output_validator_flags: float_tolerance 0.01\n"}, tester.WrongAnswer, "998.001"},
		"own, given its files and flags": {
			custom(`read given; [ "${given%.*}" = "$(cat "$2")" ] && [ -s "$1" ] && [ "$4" = lenient ] && exit 42; exit 43`), tester.Accepted, ""},
		"own, with a message": {custom(`echo too large >"$3/teammessage.txt"; exit 43`), tester.WrongAnswer, "output: too large"},
		"own, broken":         {custom(`exit 0`), tester.JudgeError, "exit status 0"},
		"own, does not build": {custom(``).With(icpctest.Files{"output_validators/v/build": "#!/bin/sh\nexit 1\n"}), tester.JudgeError, "does not compile"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report := must(testerOf(t, loadProblem(t, maximum().With(c.files)), awk(nearly)).Judge(t.Context()))
			if messages := report.Tests[0].Message + report.Tests[1].Message; report.Verdict != c.want || !strings.Contains(messages, c.message) {
				t.Errorf("got %s and %q, want %s and %q", report.Verdict, messages, c.want, c.message)
			}
		})
	}
}

func TestIncludedFilesAreBuiltWithAProgram(t *testing.T) {
	t.Parallel()
	p := loadProblem(t, maximum().With(icpctest.Files{"include/default/max.awk": rightMax}))
	report := must(testerOf(t, p, "#!/bin/sh\nexec awk -f \"$(dirname \"$0\")/max.awk\"\n").Judge(t.Context()))
	if report.Verdict != tester.Accepted {
		t.Errorf("got %s", report.Text())
	}
}

func TestAuditFindsWhatDisagrees(t *testing.T) {
	t.Parallel()
	p := loadProblem(t, maximum().With(icpctest.Files{
		"data/secret/small/testdata.yaml":          "input_validator_flags: 3\n",
		"input_validators/grammar.viva":            "<x>;\n",
		"submissions/accepted/hasty/run":           awk(skipsLast),
		"submissions/time_limit_exceeded/fast/run": awk(rightMax),
	}))
	table := p.AuditTable()
	got := table.Head(0)
	audit := must(p.Audit(t.Context(), tester.Tester{Jobs: 2}, func(row AuditRow) {
		for i := range row.Tests {
			row.Tests[i].CPUMS = 0
		}
		got += table.Row(row)
	}))
	got += audit.Summary()
	const want = `maximum: Maximum
Time limit: 5 s
Tests: sample (1), secret/large (2)

grammar.viva              not run: it is written in VIVA, which is not supported
list                      . .W  disagrees
accepted/hasty            . W.  disagrees
accepted/loop             . ..
time_limit_exceeded/fast  . ..  disagrees
wrong_answer/few          . W.
list: it rejects secret/large/2: not a list
accepted/hasty: wrong answer on secret/large/1. `
	const end = "time_limit_exceeded/fast: its folder asks for TLE, and no test gives that\n" +
		"Ran 1 of 2 input validators and 4 of 4 jury programs: 3 disagreements.\n"
	if !strings.HasPrefix(got, want) || !strings.HasSuffix(got, end) {
		t.Errorf("got\n%s", got)
	}
}
