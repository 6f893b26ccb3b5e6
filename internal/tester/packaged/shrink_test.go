//go:build unix

package packaged

import (
	"context"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/tester"
)

func explain(t *testing.T, tt tester.Tester) tester.Report {
	t.Helper()
	return must(tt.Explain(t.Context(), must(tt.Judge(t.Context()))))
}

func prepare(t *testing.T, p *Problem) *maker {
	t.Helper()
	return must(p.Prepare(t.Context(), tester.Scope{})).(*maker)
}

func TestShrink(t *testing.T) {
	noValidator := maximum().Without("input_validators")
	for name, c := range map[string]struct {
		files     icpctest.Files
		script    string
		input     string
		unchecked bool
		note      string
	}{
		"a validator allows less than the tests show": {maximum(), skipsLast, "2\n1 2\n", false, ""},
		"any group's flags will do": {
			maximum(), `NR == 2 && NF > 5 { print 0; exit }` + rightMax, "6\n1 1 1 1 1 1\n", false, ""},
		"a crash stays the same crash": {
			maximum(), `NR == 2 && NF > 5 { exit 3 } NR == 2 && NF < 3 { exit 4 }` + rightMax, "6\n1 1 1 1 1 1\n", false, ""},
		"an input that fits the shape is validated all the same": {
			maximum().With(icpctest.Files{"input_validators/list/run": awk(`NR == 2 && NF == 3 && $1 != 50 { NR = 9 }` + validate)}),
			`NR == 2 && NF > 2 && $NF != 60 && $1 != 900 { print 0; exit }` + rightMax, "4\n1 1 1 1\n", false, ""},
		"the jury must answer": {
			maximum().With(icpctest.Files{"submissions/accepted/loop/run": awk(`NR == 2 && NF < 3 { exit 1 }` + rightMax)}),
			skipsLast, "3\n1 1 2\n", false, ""},
		"a jury program that hangs on short lists is not waited for": {
			maximum().With(icpctest.Files{
				".timelimit":                    "600",
				"submissions/accepted/loop/run": awk(`NR == 2 && NF < 3 { for (i = 0; i < 1e8; i++); }` + rightMax),
			}), skipsLast, "3\n1 1 2\n", false, ""},
		"a jury program that is wrong on short lists is not believed": {
			maximum().With(icpctest.Files{"submissions/accepted/a/run": awk(`NR == 2 && NF < 3 { print 0; exit }` + rightMax)}),
			skipsLast, "3\n1 1 2\n", false, ""},
		"one that fails the test itself is not asked": {
			maximum().With(icpctest.Files{"submissions/accepted/a/run": awk(skipsLast)}), skipsLast, "2\n1 2\n", false, ""},
		"no validator": {noValidator, skipsLast, "2\n1 2\n", true, "has no input validator"},
		"no validator, and the third jury program disagrees": {
			noValidator.With(icpctest.Files{
				"submissions/accepted/m/run": awk(rightMax),
				"submissions/accepted/z/run": awk(`NR == 2 && NF == 2 { print 0; exit }` + rightMax),
			}), skipsLast, "3\n1 1 2\n", true, "all 3 jury programs"},
		"a validator that accepts anything": {
			maximum().With(icpctest.Files{"input_validators/list/run": "#!/bin/sh\nexit 42\n"}), skipsLast, "2\n1 2\n", true, "accepts anything"},
		"a validator that is broken": {
			maximum().With(icpctest.Files{"input_validators/list/run": "#!/bin/sh\nexit 1\n"}), skipsLast, "2\n1 2\n", true, "rejects the package's own tests"},
		"one validator of two cannot run": {
			maximum().With(icpctest.Files{"input_validators/more.viva": "<x>;\n"}), skipsLast, "2\n1 2\n", true, "VIVA"},
		"no jury": {
			maximum().Without("submissions"), skipsLast, "12\n311 95 420 77 95 130 555 28 640 13 402 998\n", false, "no accepted program"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report := explain(t, testerOf(t, loadProblem(t, c.files), awk(c.script)))
			got, notes := report.Smallest, strings.Join(report.Notes, " ")
			if got.Input != c.input || got.Unchecked != c.unchecked || !got.Secret || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
				t.Errorf("got %q (unchecked: %v) with the notes %q, want %q", got.Input, got.Unchecked, notes, c.input)
			}
		})
	}
}

func TestAnEndlessLoopIsShrunkAndSlownessIsNot(t *testing.T) {
	t.Parallel()
	long := "1500\n" + strings.Repeat("7 ", 1499) + "7\n"
	p := loadProblem(t, maximum().With(icpctest.Files{"data/secret/large/testdata.yaml": "input_validator_flags: 2000\n"}))
	failure := tester.Trial{Data: tester.Data{Input: []byte(long), Answer: []byte("7\n")}, Check: tester.Check{Verdict: tester.TimeLimit}}
	shrinkIfLonger := func(bytes int) (tester.Trial, error) {
		return prepare(t, p).Shrink(t.Context(), failure, func(ctx context.Context, test tester.Test) (tester.Trial, error) {
			trial := tester.Trial{Test: test, Data: must(test.Load(ctx)), Check: tester.Check{Verdict: tester.Accepted}}
			if len(trial.Input) > bytes {
				trial.Verdict = tester.TimeLimit
			}
			return trial, nil
		}, 2)
	}
	if small, err := shrinkIfLonger(5); err != nil || len(small.Input) != 6 {
		t.Errorf("got %q and %v", small.Input, err)
	}
	if _, err := shrinkIfLonger(2500); errs.KindOf(err) != errs.Invalid || !strings.Contains(err.Error(), "more efficient") {
		t.Errorf("got %v", err)
	}
}

func TestAShrunkTimeOutIsNotAtTheEdgeOfTheLimit(t *testing.T) {
	t.Parallel()
	p := loadProblem(t, maximum().With(icpctest.Files{"data/secret/large/testdata.yaml": "input_validator_flags: 2000\n"}))
	long := "1500\n" + strings.Repeat("7 ", 1499) + "7\n"
	failure := tester.Trial{Data: tester.Data{Input: []byte(long), Answer: []byte("7\n")}, Check: tester.Check{Verdict: tester.TimeLimit}}
	// The program's time grows with its input, and passes the limit after 5 bytes.
	small, err := prepare(t, p).Shrink(t.Context(), failure, func(ctx context.Context, test tester.Test) (tester.Trial, error) {
		trial := tester.Trial{Test: test, Data: must(test.Load(ctx)), Check: tester.Check{Verdict: tester.Accepted}}
		if len(trial.Input) > 10 || len(trial.Input) > 5 && !test.DoubleTime {
			trial.Verdict = tester.TimeLimit
		}
		return trial, nil
	}, 2)
	if err != nil || len(small.Input) <= 10 || len(small.Input) > 20 || small.Test.DoubleTime {
		t.Errorf("got %q and %v", small.Input, err)
	}
}

func TestStoppingGivesTheSmallestSoFar(t *testing.T) {
	t.Parallel()
	tt := testerOf(t, loadProblem(t, maximum()), awk(skipsLast))
	report := must(tt.Judge(t.Context()))
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	// With one job, the run after the first smaller input starts when that one has been taken.
	tt.Jobs = 1
	smaller := 0
	tt.OnShrink = func(_, bytes int) {
		if smaller > 0 {
			interrupt()
		} else if bytes < report.Tests[1].InputBytes {
			smaller = bytes
		}
	}
	report = must(tt.Explain(ctx, report))
	if report.Smallest.InputBytes != smaller || !slices.Contains(report.Notes, tester.CutShort) {
		t.Errorf("got %q with the notes %q, want %d bytes", report.Smallest.Input, report.Notes, smaller)
	}
}

func TestAPersonsInput(t *testing.T) {
	t.Parallel()
	m := prepare(t, loadProblem(t, maximum()))
	for _, saved := range []string{"2\n5 9\n", "2\n5 9", "\ufeff2\r\n5 9\r\n", "2 \n5 9 \n\n", "\xff\xfe2\x00\n\x005\x00 \x009\x00"} {
		test, err := m.TestOf(t.Context(), []byte(saved))
		if err != nil {
			t.Fatalf("%q: %v", saved, err)
		}
		if data := must(test.Load(t.Context())); string(data.Input) != "2\n5 9\n" || string(data.Answer) != "9\n" {
			t.Errorf("%q gives %q", saved, data)
		}
	}
	if _, err := m.TestOf(t.Context(), []byte("3\n5 9\n")); errs.KindOf(err) != errs.Invalid || !strings.Contains(err.Error(), "not a list") {
		t.Errorf("an illegal input gives %v", err)
	}
}

func TestHuntFindsWhatTheTestsMiss(t *testing.T) {
	t.Parallel()
	tt := testerOf(t, loadProblem(t, maximum()), awk(`NR == 2 && NF == 1 { print 0; exit }`+rightMax))
	if report := must(tt.Judge(t.Context())); report.Verdict != tester.Accepted {
		t.Fatalf("the tests give %s", report.Verdict)
	}
	_, failure, err := tt.Hunt(t.Context(), tester.Hunt{Seed: 1, Inputs: 200})
	if err != nil || failure == nil || !strings.HasPrefix(string(failure.Input), "1\n") || failure.Test.Unchecked {
		t.Errorf("got %+v and %v", failure, err)
	}
}

func TestHuntDoesNotBlameAProgramForTheJurysMistake(t *testing.T) {
	t.Parallel()
	p := loadProblem(t, maximum().With(icpctest.Files{"submissions/accepted/a/run": awk(`NR == 2 && NF < 3 { print 0; exit }` + rightMax)}))
	tt := testerOf(t, p, awk(rightMax))
	tt.TimeLimit = time.Minute
	if report, failure, err := tt.Hunt(t.Context(), tester.Hunt{Seed: 1, Inputs: 20}); err != nil || failure != nil || len(report.Tests) != 20 {
		t.Errorf("got %+v and %v after %d inputs", failure, err, len(report.Tests))
	}
}

func TestAChecktestdataValidator(t *testing.T) {
	t.Parallel()
	p := loadProblem(t, maximum().Without("input_validators").With(icpctest.Files{
		"input_validators/list.ctd": "INT(3, 100, n) NEWLINE REP(n, SPACE) INT(7, 999) END NEWLINE EOF\n",
	}))
	report := explain(t, testerOf(t, p, awk(skipsLast)))
	if _, err := exec.LookPath("checktestdata"); err != nil {
		if !report.Smallest.Unchecked || !strings.Contains(strings.Join(report.Notes, " "), "checktestdata is not installed") {
			t.Errorf("without checktestdata, the notes are %q", report.Notes)
		}
	} else if f := report.Smallest; f.Unchecked || !strings.HasPrefix(f.Input, "3\n") || len(f.Input) > 11 {
		t.Errorf("got %q with the notes %q", f.Input, report.Notes)
	}
}

func TestOneValueIsFoundAnywhereInATestTooLargeToRead(t *testing.T) {
	t.Parallel()
	p := loadProblem(t, maximum().Without("input_validators").With(icpctest.Files{
		"submissions/accepted/loop/run": "#!/bin/sh\necho 1\n", // quick on a long list
	}))
	m := &maker{Problem: p, legality: &legality{unchecked: "none", flags: make([]problem.InputFlags, 1)}, rules: must(p.Rules(t.Context()))}
	m.references = &references{problem: p, testers: []*tester.Tester{{Problem: p, Program: must(p.jury[0].build(t.Context())).Program}}}
	long := "1500000\n" + strings.Repeat("20 ", 400_000) + "313 " + strings.Repeat("20 ", 1_099_998) + "20\n"
	failure := tester.Trial{Data: tester.Data{Input: []byte(long)}, Check: tester.Check{Verdict: tester.WrongAnswer}}
	small, err := m.Shrink(t.Context(), failure, func(ctx context.Context, test tester.Test) (tester.Trial, error) {
		trial := tester.Trial{Test: test, Data: must(test.Load(ctx)), Check: tester.Check{Verdict: tester.Accepted}}
		if strings.Contains(string(trial.Input), "20 313 20") {
			trial.Verdict = tester.WrongAnswer
		}
		return trial, nil
	}, 1)
	if err != nil || len(small.Input) > 100 {
		t.Errorf("got %.100q and %v", small.Input, err)
	}
}
