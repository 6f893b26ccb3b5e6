package plain_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/problem/load"
)

type files = icpctest.Files

func read(t *testing.T, path string, options load.Options) (*problem.Problem, func(problem.File) string) {
	t.Helper()
	p, opener, closer, err := load.Load(t.Context(), path, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { closer.Close() })
	return p, func(file problem.File) string {
		if !file.Exists() {
			return "?"
		}
		data, err := problem.ReadFile(t.Context(), opener, file)
		if err != nil || problem.Hash(data) != file.Hash || int64(len(data)) != file.Size {
			t.Fatalf("%s is not what its hash and size say: %v", file.Path, err)
		}
		return string(data)
	}
}

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestTheNamesThatJudgesGiveTests(t *testing.T) {
	for _, names := range []string{
		"1.in 1.out", "1.in 1.ans", "a/b/X.IN a/b/X.OUT", "in/1.txt out/1.txt", "input/input00.txt output/output00.txt", "in1 ans1",
		"tests/01 tests/01.a", "sum.in.1a sum.out.1a", "built-in/1.in built-in/1.out", "test_input_1.txt test_output_1.txt", "in/1.in out/1.out",
		"counterexample.in counterexample.out",
	} {
		input, answer, _ := strings.Cut(names, " ")
		folder := files{input: "1 2\n", answer: "3\n", "notes-in-class.txt": "", "in.cpp": "", "a.out": "\x7fELF\x00"}
		for _, path := range []string{folder.Dir(t, "sum"), folder.ZipFile(t, "sum.zip"), folder.Under("sum").ZipFile(t, "sum.zip")} {
			p, text := read(t, path, load.Options{})
			if len(p.Tests) != 1 || text(p.Tests[0].Input)+text(p.Tests[0].Answer) != "1 2\n3\n" || p.Slug != "sum" || !p.Tests[0].Secret {
				t.Errorf("%s: %+v", names, p)
			}
		}
	}
}

func TestTestsAsWindowsSavesThem(t *testing.T) {
	long := strings.Repeat("12\n", 9000)
	for saved, want := range map[string]string{
		"1\r\n2\r\n": "1\n2\n", "\uFEFF1\n\n2": "1\n\n2\n", "\xFF\xFE1\x00\r\x00\n\x00": "1\n", "": "", strings.ReplaceAll(long, "\n", "\r\n"): long,
	} {
		p, text := read(t, files{"1.in": saved, "1.out": "3"}.Dir(t, "sum"), load.Options{})
		expect(t, text(p.Tests[0].Input), want)
	}
}

func TestWholeFolder(t *testing.T) {
	folder := files{
		"tests/10.in": "10", "tests/10.ans": "right", "tests/10.out": "a student's", "tests/2.in": "2", "z/Example1.in": "1", "z/Example1.out": "1",
		"brute.py": "", "reference.cpp": "", "gen.py": "", "gen.exe": "", "validator.cpp": "", "testlib.h": "", "rules.txt": "n\n",
		"statement.md": "# Sum of Two\n![](img/a.png)", "img/a.png": "",
		"problem.yaml": "limits: {time_limit: 1.5, memory: 64}\ntolerance: 1e-6\ninput_file: sum.in\n",
	}
	p, text := read(t, folder.Under("example-main").ZipFile(t, "download.zip"), load.Options{})
	var tests []string
	for _, test := range p.Tests {
		tests = append(tests, fmt.Sprintf("%s %v %s", test.Name, test.Secret, strings.TrimSpace(text(test.Answer))))
	}
	expect(t, tests, "[z/Example1 false 1 tests/2 true ? tests/10 true right]")
	reference, _ := p.Reference()
	expect(t, []any{p.Title, len(p.Samples), reference.Name, p.Generator.Name, p.Rules.Path}, "[Sum of Two 1 reference.cpp gen.py rules.txt]")
	expect(t, []any{p.InputValidators[0].Files[1].Path, p.InputValidators[0].Protocol, p.StatementFiles[0].Path}, "[testlib.h testlib img/a.png]")
	expect(t, []any{p.Limits.Time, p.Limits.Memory >> 20, p.InputFile, p.Tests[0].OutputFlags, p.OutputFlags()},
		"[1.5s 64 sum.in [float_tolerance 1e-06] [float_tolerance 1e-06]]")
}

func TestFoldersWithTheirOwnStatementsAreNotMerged(t *testing.T) {
	one := files{"tests/1.in": "1", "tests/1.out": "1", "statement.md": ""}
	week := one.Under("a").With(one.Under("b")).With(one.Without("statement").Under("c")).With(files{"tools/x.py": ""})
	for _, path := range []string{week.Dir(t, "week"), week.Under("week-main").ZipFile(t, "week.zip")} {
		source, err := load.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		var slugs []string
		for _, folder := range source.Folders {
			slugs = append(slugs, folder.Slug)
		}
		expect(t, slugs, "[a b c]")
		source.Close()
	}
}

func TestAnInteractorNeedsNoAnswers(t *testing.T) {
	p, text := read(t, files{"1.in": "7", "interactor.py": ""}.Dir(t, "guess"), load.Options{})
	expect(t, []any{p.Interactor.Protocol, text(p.Tests[0].Answer) == ""}, "[testlib true]")
}

func TestStandIns(t *testing.T) {
	mine := files{"t/1.in": "5 5", "t/2.in": "6 6", "t/2.out": "12", "slow.py": "slow", "check.cpp": "", "testlib.h": "", "my.rules": "\uFEFFa b"}.Dir(t, "mine")
	standIns := load.StandIns{Tests: filepath.Join(mine, "t"), Reference: filepath.Join(mine, "slow.py"), Rules: filepath.Join(mine, "my.rules"), Tolerance: 0.5}
	for _, path := range []string{"", icpctest.Sum().Dir(t, "sum")} {
		p, text := read(t, path, load.Options{StandIns: standIns})
		reference, _ := p.Reference()
		expect(t, []any{len(p.Tests), p.Tests[0].Secret, text(p.Tests[1].Answer), text(reference.Files[0]), p.Limits.NeedsTime() && reference.BoundsTime(), text(p.Rules), p.OutputFlags()},
			"[2 false 12\n slow false a b [float_tolerance 0.5]]")
	}
	p, _ := read(t, "", load.Options{StandIns: load.StandIns{Checker: filepath.Join(mine, "check.cpp")}, TestsOptional: true})
	expect(t, len(p.OutputValidators[0].Files), "2")
}

func TestRefusals(t *testing.T) {
	for want, more := range map[string]files{
		"2 has no answer":             {"2.in": "2"},
		"2.in is a link":              {"2.in": "-> ../elsewhere.in"},
		"2.in is not UTF-8":           {"2.in": "2\x00"},
		"both gen.cpp and gen.py":     {"gen.cpp": "", "gen.py": ""},
		`unknown key "time_limit"`:    {"problem.yaml": "time_limit: 1"},
		`key "limits.time"`:           {"problem.yaml": "limits: {time: 1}"},
		"has no interactor":           {"problem.yaml": "type: interactive"},
		"not a plain name":            {"problem.yaml": "output_file: ../x"},
		"cannot be used with a check": {"problem.yaml": "tolerance: 0.1", "checker.py": ""},
		"must be a number":            {"problem.yaml": "tolerance: 0,1"},
	} {
		_, _, _, err := load.Load(t.Context(), files{"1.in": "1", "1.out": "1"}.With(more).Dir(t, "sum"), load.Options{})
		if errs.KindOf(err) != errs.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", more, err, want)
		}
	}
}
