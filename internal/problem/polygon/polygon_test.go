package polygon_test

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/problem/polygon"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

const descriptor = `<?xml version="1.0" encoding="utf-8"?>
<problem>
<names><name language="russian" value="Сумма"/><name language="english" value="Sum"/></names>
<statements>
  <statement language="english" path="statements/english/problem.tex" type="application/x-tex"/>
  <statement language="russian" path="statements/.pdf/russian/problem.pdf" type="application/pdf"/>
</statements>
<judging input-file="sum.in" output-file="" treat-points-from-checker-as-percent="true"><testset name="tests">
  <time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
  <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
  <tests>
    <test group="hard" points="30.0"/><test group="hard" points="30.0" cmd="gen 5 x"/>
    <test group="easy" points="15" sample="true"/><test group="easy" points="25"/>
  </tests>
  <groups>
    <group name="easy" points-policy="each-test"/>
    <group name="hard" points-policy="complete-group"><dependencies><dependency group="easy"/></dependencies></group>
  </groups>
</testset></judging>
<files>
  <resources><file path="files/testlib.h"/><file path="files/olymp.sty"/>
    <file path="files/grader.py" for-types="python.*"><assets><asset name="solution"/></assets></file></resources>
  <executables><executable><source path="files/gen.cpp"/></executable></executables>
</files>
<assets>
  <checker><source path="files/check.cpp"/></checker>
  <validators><validator><source path="files/val.py"/></validator></validators>
  <solutions>
    <solution tag="wrong-answer"><source path="solutions/wa.py"/></solution>
    <solution tag="do-not-run"><source path="solutions/wa.py"/></solution>
    <solution tag="main"><source path="solutions/main.py"/></solution>
  </solutions>
</assets>
</problem>`

var sum = icpctest.Files{
	"problem.xml": descriptor, "files/testlib.h": "", "files/grader.py": "", "files/gen.cpp": "", "files/check.cpp": "", "files/val.py": "",
	"solutions/wa.py": "", "solutions/main.py": "", "tests/01": "1\r\n", "tests/01.a": "", "tests/02": "2", "tests/03": "3", "tests/04": "4",
	"statements/english/problem-properties.json": `{"legend": "Add.", "input": "", "output": "A sum.", "notes": "So.", "scoring": null, "tutorial": "Spoiler"}`,
	"statements/english/example.01":              "shown", "statements/english/example.01.a": "", "statements/english/a.png": "",
	"statements/.pdf/russian/problem.pdf": "",
}

func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if fmt.Sprintln(got...) != want+"\n" {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestPackage(t *testing.T) {
	p, files, closer, err := load.Load(t.Context(), sum.ZipFile(t, "sum-7$windows.zip"), load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer closer.Close()
	text := func(file problem.File) string {
		data, err := problem.ReadFile(t.Context(), files, file)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	expect(t, "sum Sum Сумма 1.5s 256 sum.in", p.Slug, p.Title, p.Names["ru"], p.Limits.Time, p.Limits.Memory>>20, p.InputFile)
	expect(t, "03 false 1\n [--testset tests --group hard] shown\n", p.Tests[0].Name, p.Tests[0].Secret, text(p.Tests[1].Input), p.Tests[1].InputFlags.All, text(p.Samples[0].Input))
	checker := p.OutputValidators[0]
	expect(t, "testlib 2 testlib.h python3", checker.Protocol, len(checker.Files), checker.Files[1].Path, p.Included[0].Name)
	expect(t, "2 main.py [WA]", len(p.Jury), p.Jury[0].Name, p.Jury[1].Required)
	expect(t, `[Add. \section*{Output} A sum. \remainingsamples \section*{Notes} So.] pdf en/a.png`,
		strings.Fields(text(p.Statements[0].File)), p.Statements[1].Format, p.StatementFiles[0].Path)

	for want, outcomes := range map[string]map[string]problem.Outcome{
		"100 100": nil,
		"40 100":  {"02": {Verdict: problem.WA}},
		"15 100":  {"04": {Verdict: problem.TLE}},
		"70 100":  {"01": {Verdict: problem.AC, Score: new(50.0)}},
	} {
		scores, err := p.Points.Grade(func(name string) (problem.Outcome, error) {
			return cmp.Or(outcomes[name], problem.Outcome{Verdict: problem.AC}), nil
		}, nil)
		if err != nil {
			t.Fatal(err)
		}
		expect(t, want, scores[0].Points, scores[0].Max)
	}
}

func TestMissingTestKeepsItsCommand(t *testing.T) {
	files, err := tree.New(t.Context(), os.DirFS(sum.Without("tests/02").Dir(t, "sum")), "/sum")
	var p problem.Problem
	if err := cmp.Or(err, polygon.Read(t.Context(), files, &p)); err != nil {
		t.Fatal(err)
	}
	expect(t, "[gen.cpp 5 x] false gen.cpp 2", p.Tests[2].Command, p.Tests[2].Input.Exists(), p.TestGenerators[0].Name, len(p.TestGenerators[0].Files))
}

func TestRefusals(t *testing.T) {
	change := func(from, to string) icpctest.Files {
		return sum.With(icpctest.Files{"problem.xml": strings.Replace(descriptor, from, to, 1)})
	}
	for want, files := range map[string]icpctest.Files{
		"download the full Linux package": sum.Without("tests/04"),
		"files/check.cpp is missing":      sum.Without("files/check"),
		"../check.cpp is missing":         change("files/check.cpp", "../check.cpp"),
		"run-count":                       change("<judging", `<judging run-count="2"`),
		"in a circle":                     change(`<dependency group="easy"/>`, `<dependency group="hard"/>`),
		"path-pattern":                    change("%02d", "%999999d"),
		"problem.xml cannot be read":      change("</problem>", ""),
	} {
		_, _, _, err := load.Load(t.Context(), files.Dir(t, "sum"), load.Options{})
		if errs.KindOf(err) != errs.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
