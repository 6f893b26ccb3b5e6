//go:build unix

package packaged

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// withPyPy returns a runner whose PyPy is the given command, so that no test needs the real one.
func withPyPy(t *testing.T, command string) *program.Runner {
	config := files{"languages.yaml": fmt.Sprintf("languages: {pypy: {build: python3 -c pass, run: %q}}", command)}.Dir(t, "config")
	return must(program.New(t.Context(), program.Options{CacheDir: t.TempDir(), ConfigFile: filepath.Join(config, "languages.yaml")}))
}

func TestTheInterpreterThatGetsFurtherCounts(t *testing.T) {
	t.Parallel()
	p := must(openWith(t, withPyPy(t, "python3 -S {main} pypy"), echo("", nil)))
	for code, want := range map[string]string{
		"print(n)":                            "accepted PyPy",
		"print(0)":                            "wrong-answer PyPy",
		"assert not pypy; print(n)":           "accepted CPython",
		"assert not pypy; print(1)":           "wrong-answer CPython",
		"assert not pypy; [][0]":              "run-time-error CPython",
		"assert not pypy or n == 1; print(n)": "accepted CPython",
		"assert pypy == (n == 1); print(n)":   "run-time-error PyPy", // each passes one test
	} {
		r := judgeSource(t, p, "a.py", "import sys\npypy, n = 'pypy' in sys.argv, int(input())\n"+code)
		if got := fmt.Sprint(r.Verdict, " ", r.Interpreter); got != want || r.Verdict != tester.Accepted && r.Smallest == nil {
			t.Errorf("%s: want %s, got:\n%s", code, want, r.Text())
		}
	}
}

func TestATimeOutSaysThatPyPyIsMissing(t *testing.T) {
	t.Parallel()
	p := must(openWith(t, withPyPy(t, "no-such-pypy"), echo("", files{".timelimit": "0.05"}).Without("data/secret")))
	wantText(t, judgeSource(t, p, "a.py", "while True: pass"), tester.TimeLimit, "Judged with CPython", "PyPy is not installed")
}
