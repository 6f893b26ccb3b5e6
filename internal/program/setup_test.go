package program

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/contestarchive/contest-archive/internal/text/wording"
)

// lacking skips a test that needs more than Go, except in CI.
func lacking(t testing.TB, why any) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, path, text string, mode os.FileMode) string {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(text), mode))
	return path
}

// newRunner returns a runner with a cache of its own and the given configuration.
func newRunner(t testing.TB, options Options, config string) *Runner {
	t.Helper()
	if runtime.GOOS == "windows" || options.Sandbox && runtime.GOOS != "linux" {
		t.Skip("not on this system")
	}
	options.ConfigFile = write(t, filepath.Join(t.TempDir(), "languages.yaml"), config, 0o644)
	if options.CacheDir == "" {
		options.CacheDir = t.TempDir()
	}
	r, err := New(t.Context(), options)
	if err != nil && options.Sandbox {
		lacking(t, err)
	}
	check(t, err)
	return r
}

// bothWays runs a test plainly and in the sandbox.
func bothWays(t *testing.T, test func(*testing.T, *Runner)) {
	t.Run("plain", func(t *testing.T) { test(t, newRunner(t, Options{}, "")) })
	t.Run("sandbox", func(t *testing.T) { test(t, newRunner(t, Options{Sandbox: true}, "")) })
}

// source takes each file's name and then its text.
func source(namesAndTexts ...string) Source {
	s := Source{Name: namesAndTexts[0]}
	for i := 0; i < len(namesAndTexts); i += 2 {
		s.Files = append(s.Files, File{Name: namesAndTexts[i], Data: []byte(namesAndTexts[i+1])})
	}
	return s
}

func packaged(namesAndTexts ...string) Source {
	s := source(namesAndTexts...)
	s.Packaged = true
	return s
}

func mustBuild(t testing.TB, r *Runner, s Source) *Program {
	t.Helper()
	p, err := r.Build(t.Context(), s)
	if errors.As(err, new(*MissingCompilerError)) {
		lacking(t, err)
	}
	check(t, err)
	return p
}

func buildTestdata(t testing.TB, r *Runner, name string) *Program {
	t.Helper()
	s, err := ReadSource(filepath.Join("testdata", name))
	check(t, err)
	return mustBuild(t, r, s)
}

func shell(t testing.TB, r *Runner, script string) *Program {
	t.Helper()
	p, err := r.Command([]string{"sh", "-c", script, "sh"})
	check(t, err)
	return p
}

func mustRun(t testing.TB, p *Program, request Request) Result {
	t.Helper()
	result, err := p.Run(t.Context(), request)
	check(t, err)
	return result
}

func wantOutput(t testing.TB, result Result, want string) {
	t.Helper()
	if !result.OK() || string(result.Stdout) != want {
		t.Errorf("printed %q, want %q; %s; %s", result.Stdout, want, result.Detail, result.Stderr)
	}
}

func wantStatus(t testing.TB, result Result, want Status) {
	t.Helper()
	if result.Status != want {
		t.Errorf("%s (%s) after %v and %s, want %s; %s", result.Status, result.Detail, result.CPU, wording.Size(result.PeakMemory), want, result.Stderr)
	}
}
