package builtin

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A sample is one of the model-written programs in testdata.
type sample struct {
	problem puzzle.Problem
	name    string // such as floodit/dfs.cpp, or floodit/dfs.cpp/never-upwards
	right   bool
	source  program.Source
}

func samples(t testing.TB) (list []sample) {
	t.Helper()
	for _, p := range solvers.All() {
		slug := p.Describe().Slug
		archive, err := txtar.ParseFile(filepath.Join("testdata", slug+".txtar"))
		if err != nil {
			t.Fatal(err)
		}
		var right string // the last right program, which the wrong ones follow
		for _, entry := range archive.Files {
			file, _, wrong := strings.Cut(entry.Name, "/")
			text := string(entry.Data)
			if wrong {
				text = edited(t, right, text)
			} else {
				right = text
			}
			list = append(list, sample{p, slug + "/" + entry.Name, !wrong, program.Source{Name: file, Files: []program.File{{Name: file, Data: []byte(text)}}}})
		}
	}
	return list
}

// edited applies pairs of lines "-old" and "+new".
func edited(t testing.TB, text, edits string) string {
	t.Helper()
	lines := strings.Split(strings.TrimSuffix(edits, "\n"), "\n")
	for i := 0; i < len(lines); i += 2 {
		old := lines[i][1:]
		if strings.Count(text, old) != 1 {
			t.Fatalf("%q must stand once in the right program", old)
		}
		text = strings.Replace(text, old, lines[i+1][1:], 1)
	}
	return text
}

// newRunner leaves out PyPy, under which two of the slow programs are fast enough.
func newRunner(t testing.TB) *program.Runner {
	t.Helper()
	config := filepath.Join(t.TempDir(), "languages.yaml")
	if err := os.WriteFile(config, []byte("languages: {python: {prefer: []}}"), 0o600); err != nil {
		t.Fatal(err)
	}
	runner, err := program.New(t.Context(), program.Options{CacheDir: t.TempDir(), ConfigFile: config})
	if err != nil {
		t.Fatal(err)
	}
	return runner
}

// tester builds the sample, and sets up what `archive test` would.
func (s sample) tester(t testing.TB, runner *program.Runner) tester.Tester {
	t.Helper()
	built, err := runner.Build(t.Context(), s.source)
	if errors.As(err, new(*program.MissingCompilerError)) && os.Getenv("CI") == "" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return tester.Tester{Problem: New(s.problem), Program: built, Jobs: runtime.GOMAXPROCS(0), ShrinkTime: time.Minute}
}

func judgeAndExplain(t testing.TB, test tester.Tester) tester.Report {
	t.Helper()
	report, err := test.Judge(t.Context())
	if err == nil {
		report, err = test.Explain(t.Context(), report)
	}
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func causes(r tester.Report) string {
	var kinds []string
	for _, cause := range r.Causes {
		if cause.Line == 0 { // the others need tools that may be missing
			kinds = append(kinds, cause.Kind)
		}
	}
	return strings.Join(kinds, " ")
}

// The first three were all once told that they read ? as the clue 0.
func TestCausesAreFoundByExperiment(t *testing.T) {
	wanted := map[string]struct{ causes, text string }{
		"slitherlink/dfs.cpp/starts-at-the-first-dot": {"", `expected "VALID", found "INVALID"`},
		"slitherlink/dfs.cpp/marks-kept":              {"carried-state", "passes alone"},
		"slitherlink/dfs.cpp/row-buffer-too-short":    {"too-small", "a side of 20"},
	}
	for _, s := range samples(t) {
		if want, ok := wanted[s.name]; ok {
			t.Run(s.name, func(t *testing.T) {
				t.Parallel()
				r := judgeAndExplain(t, s.tester(t, newRunner(t)))
				if len(r.Mistakes) > 0 || causes(r) != want.causes || !strings.Contains(r.Text(), want.text) {
					t.Errorf("got:\n%s", r.Text())
				}
			})
		}
	}
}
