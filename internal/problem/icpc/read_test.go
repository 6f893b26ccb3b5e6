package icpc_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/problem/load"
)

type files = icpctest.Files

func loadPath(t *testing.T, path string) (*problem.Problem, problem.Opener) {
	t.Helper()
	p, opener, closer, err := load.Load(t.Context(), path, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { closer.Close() })
	return p, opener
}

// read reads the files from a folder, and checks that a zip and JSON give the same.
func read(t *testing.T, f files) (*problem.Problem, problem.Opener) {
	t.Helper()
	p, opener := loadPath(t, f.Dir(t, "sum"))
	zipped, _ := loadPath(t, f.Under("sum").ZipFile(t, "download.zip"))
	equal(t, "from a zip", zipped, p)
	data, _ := json.Marshal(p)
	decoded := new(problem.Problem)
	if err := json.Unmarshal(data, decoded); err != nil {
		t.Fatal(err)
	}
	equal(t, "digest after JSON", decoded.Digest(), p.Digest())
	return p, opener
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func noted(t *testing.T, p *problem.Problem, want ...string) {
	t.Helper()
	notes := strings.Join(p.Notes, "\n")
	for _, text := range want {
		if !strings.Contains(notes, text) {
			t.Errorf("no note has %q:\n%s", text, notes)
		}
	}
}

func contents(t *testing.T, opener problem.Opener, file problem.File) string {
	t.Helper()
	data, err := problem.ReadFile(t.Context(), opener, file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestLegacyPackage(t *testing.T) {
	p, opener := read(t, icpctest.Sum().With(files{
		"problem.yaml": "source: Spring Cup\nsource_url: https://cup.example\nauthor: A, B and C\ntype: scoring\n" +
			"validator_flags: float_tolerance 1e-6\nlimits:\n  memory: 64\n  code: 10\n",
		"problem_statement/problem.da.tex": `\problemname{Sum \& mere} \label{x}`,
		"data/secret/testdata.yaml":        "input_validator_flags: max=9\n",
		"data/secret/g1/1.in":              "-> ../../sample/1.in",
		"data/secret/g1/1.ans":             "-> ../../sample/1.ans",
		"data/secret/g2":                   "-> g1",
		"data/secret/g3/testdata.yaml":     "input_validator_flags: {name: validate, flags: max=5}\noutput_validator_flags: case_sensitive\n",
		"data/secret/g3/1.in":              "../big.in",
		"data/secret/g3/1.ans":             "../big.ans",
		"submissions/TLE/slow/a.cpp":       "int main() {}",
		"submissions/TLE/slow/a.h":         "",
		"include/cpp/grader.cpp":           "int main() {}",
	}))
	equal(t, "names", p.Names, map[string]string{"en": "Sum of Two", "da": "Sum & mere"})
	equal(t, "title", p.Title, "Sum of Two")
	equal(t, "sources", p.Sources, []problem.Origin{{Name: "Spring Cup", URL: "https://cup.example"}})
	equal(t, "credits", p.Credits, []problem.Credit{{Role: "authors", Names: []string{"A", "B", "C"}}})
	equal(t, "limits", []int64{int64(p.Limits.Time), p.Limits.Memory, p.Limits.Code}, []int64{int64(time.Second), 64 << 20, 10 << 10})
	equal(t, "tests", len(p.Tests), 3)
	equal(t, "the sample's groups", p.Tests[0].Groups, []string{"sample", "secret/g1", "secret/g2"})
	equal(t, "secret", []bool{p.Tests[0].Secret, p.Tests[1].Secret}, []bool{false, true})
	equal(t, "inherited flags", p.Groups[2].InputFlags.For("validate.py"), []string{"max=9"})
	equal(t, "flags by name", p.Tests[2].InputFlags.For("validate.py"), []string{"max=5"})
	equal(t, "output flags", p.Tests[2].OutputFlags, []string{"float_tolerance", "1e-6", "case_sensitive"})
	equal(t, "a link saved as text", contents(t, opener, p.Tests[2].Answer), icpctest.Secret+"\n")
	equal(t, "folder", p.Jury[0].Folder, "time_limit_exceeded")
	equal(t, "program's files", []string{p.Jury[0].Files[0].Path, p.Jury[1].Files[0].Path}, []string{"a.cpp", "sum.py"})
	equal(t, "included", p.Included[0].Name+"/"+p.Included[0].Files[0].Path, "cpp/grader.cpp")
}

func TestNewestFormat(t *testing.T) {
	p, opener := read(t, icpctest.Sum().Without("problem_statement").With(files{
		"problem.yaml": `problem_format_version: 2025-09
name: {sv: Summa, en: Sum}
source: [{name: Cup, url: "https://cup.example"}, Course]
credits:
  authors: [A <a@cup.example>, {name: B}]
  translators: {sv: C}
limits: {time_limit: 2.5}
embargo_until: 2031-01-02
constants: {max: {value: 100, tex: 10^2}}
`,
		"statement/problem.en.md":           "At most {{max}}, or ${{max.tex}}$. {{nextsample}}",
		"output_validator/check.cpp":        "int max = {{max}};",
		"output_validator/check.h":          "",
		"data/sample/1.out":                 "three\n",
		"data/secret/g/test_group.yaml":     "input_validator_args: [--max, '{{max}}']\n",
		"data/secret/g/deep/1.in":           "5 5\n",
		"data/secret/g/deep/1.ans":          "10\n",
		"data/secret/g/deep/1.yaml":         "output_validator_args: [float_tolerance, 1e-4]\n",
		"submissions/submissions.yaml":      "mixed: {permitted: [AC, WA]}\n'mixed/a.{c,py}': {required: [WA], language: python2}\n",
		"submissions/mixed/a.py":            "print 1",
		"attachments/templates/cpp/sum.cpp": "",
	}))
	equal(t, "title and contest", []string{p.Title, p.Contest}, []string{"Sum", "Cup"})
	equal(t, "credits", p.Credits, []problem.Credit{{Role: "authors", Names: []string{"A", "B"}}, {Role: "translators", Names: []string{"C"}}})
	equal(t, "time", p.Limits.Time, 2500*time.Millisecond)
	equal(t, "embargo", p.Embargo.Year(), 2031)
	equal(t, "statement", contents(t, opener, p.Statements[0].File), "At most 100, or $10^2$. {{nextsample}}")
	equal(t, "checker", contents(t, opener, p.OutputValidators[0].Files[0]), "int max = 100;")
	equal(t, "checker's files", len(p.OutputValidators[0].Files), 2)
	equal(t, "sample shown", contents(t, opener, p.Samples[0].Answer), "three\n")
	last := p.Tests[2]
	equal(t, "test", [][]string{last.Groups, last.InputFlags.All, last.OutputFlags},
		[][]string{{"secret/g"}, {"--max", "100"}, {"float_tolerance", "1e-4"}})
	equal(t, "required", p.Jury[1].Required, []problem.Verdict{problem.WA})
	equal(t, "language", p.Jury[1].Language, "python2")
	equal(t, "attachment", p.Attachments[0].Path, "templates/cpp/sum.cpp")
}

func TestWhatIsUntidyIsLeftAndNoted(t *testing.T) {
	tidy, _ := read(t, icpctest.Sum())
	equal(t, "notes of a tidy package", tidy.Notes, nil)
	p, _ := read(t, icpctest.Sum().With(files{
		"problem.yaml":               "\ufeff" + strings.ReplaceAll(icpctest.Sum()["problem.yaml"]+"colour: red\n", "\n", "\r\n"),
		"TODO":                       "",
		".DS_Store":                  "",
		"data/gen.sh":                "",
		"data/secret/lone.in":        "1",
		"data/secret/loop":           "-> ../secret",
		"data/secret/self.in":        "-> self.in",
		"submissions/accepted/a.out": "\x7fELF\x00",
		"submissions/old/a.py":       "",
		"output_validators/check.py": "",
	}))
	equal(t, "digest", p.Digest(), tidy.Digest())
	noted(t, p, "colour", "TODO", "data/gen.sh", "lone.in", "secret/loop", "self.in", "a.out", "submissions/old", "output_validators is not used")
}

func TestLinksOutOfThePackageAreNotFollowed(t *testing.T) {
	outside := files{"x.in": "private", "x.ans": "private"}
	elsewhere := outside.Dir(t, "elsewhere")
	contest := icpctest.Sum().With(files{
		"data/secret/a.in":  "-> ../../../other/x.in",
		"data/secret/a.ans": "-> ../../../other/x.ans",
		"data/secret/b":     "-> " + elsewhere,
		"attachments/c":     "-> " + elsewhere + "/x.in",
	}).Under("sum").With(outside.Under("other"))
	for _, path := range []string{contest.Dir(t, "contest"), contest.ZipFile(t, "contest.zip")} {
		p, opener := loadPath(t, path)
		if slices.ContainsFunc(p.Files(), func(f problem.File) bool { return contents(t, opener, f) == "private" }) {
			t.Errorf("%s: a file from outside was read", path)
		}
		noted(t, p, "data/secret/a.in", "data/secret/b", "attachments/c")
	}
}

func TestAnswersNamedOut(t *testing.T) {
	p, opener := read(t, icpctest.Sum().Without("data/secret/big.ans").With(files{"data/secret/big.out": "9\n"}))
	equal(t, "answer", contents(t, opener, p.Tests[1].Answer), "9\n")
}

func TestTimeLimit(t *testing.T) {
	bare := icpctest.Sum().Without(".timelimit")
	p, _ := read(t, bare.With(files{"domjudge-problem.ini": "timelimit = '3.5'\r\n"}))
	equal(t, "from DOMjudge", p.Limits.Time, 3500*time.Millisecond)
	p, _ = read(t, bare)
	equal(t, "default", p.Limits.Time, problem.DefaultTimeLimit)
	noted(t, p, "no time limit, so one is derived")
}

func TestRefusals(t *testing.T) {
	const newest = "problem_format_version: 2025-09\n"
	for _, test := range []struct {
		want  string
		files files
	}{
		{"custom checker, which is missing", files{"problem.yaml": newest + "type: [scoring, interactive]"}},
		{"static_validation_score", files{"problem.yaml": newest, "data/secret/test_group.yaml": "static_validation_score: pass-fail"}},
		{"static_validation_score", files{"problem.yaml": newest + "type: scoring", "data/secret/style/test_group.yaml": "static_validation_score: 40"}},
		{"limits.validation_output", files{"problem.yaml": "limits: {validation_output: 9}"}},
		{"grader_flags", files{"data/testdata.yaml": "grader_flags: always_accept"}},
		{"(grading)", files{"data/secret/testdata.yaml": "grading: custom"}},
		{"graders must hold one", files{"problem.yaml": "type: scoring", "data/secret/testdata.yaml": "grading: custom"}},
		{"accept_score of data/secret", files{"problem.yaml": "type: scoring", "data/secret/testdata.yaml": "accept_score: inf"}},
		{"require_pass", files{"problem.yaml": newest + "type: scoring", "data/secret/test_group.yaml": "require_pass: later"}},
		{"max_score", files{"problem.yaml": newest + "type: scoring", "data/secret/test_group.yaml": "max_score: unbounded"}},
		{"submit-answer problem", files{"problem.yaml": newest + "type: submit-answer"}},
		{"custom checker, which is missing", files{"problem.yaml": "validation: custom"}},
		{"custom checker, which is missing", files{"problem.yaml": newest, "output_validator/README": ""}},
		{"checker is missing a file", files{"problem.yaml": newest, "output_validator/a.cpp": "", "output_validator/a.h": "-> ../../a.h"}},
		{"problem.yaml cannot be read", files{"problem.yaml": "name: a: b"}},
		{"problem.yaml is a link", files{"problem.yaml": "-> ../problem.yaml"}},
		{".timelimit is \"1,5\"", files{".timelimit": "1,5"}},
		{"arguments or files", files{"data/secret/big.yaml": "args: [x]"}},
		{"arguments or files", files{"data/secret/big.files/x": ""}},
		{"git lfs pull", files{"data/secret/big.in": "version https://git-lfs.github.com/spec/v1\n"}},
		{"no tests", files{"data/sample/1.ans": "-> none", "data/secret/big.ans": "-> none"}},
	} {
		_, _, _, err := load.Load(t.Context(), icpctest.Sum().With(test.files).Dir(t, "sum"), load.Options{})
		if errs.KindOf(err) != errs.Invalid || !strings.HasPrefix(err.Error(), "sum: ") || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%v: got %v, want %q", test.files, err, test.want)
		}
	}
}

// The digest is the one that 2d52f40 gave, so that adding the package again changes nothing.
func TestDigestIsKept(t *testing.T) {
	p, _ := read(t, icpctest.Sum())
	equal(t, "digest", p.Digest(), "55e3db88aa57c388c6192b7ebec6ade187256896f1fdfb7015f001d58861e091")
}
