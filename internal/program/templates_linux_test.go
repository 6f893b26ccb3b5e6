package program

import (
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Each program relies on something that the usual judges provide.
func TestTemplatesRunUnchanged(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		for name, text := range map[string]string{
			"judge.c":     "#include <stdio.h>\n#ifdef ONLINE_JUDGE\nint main() { puts(\"hi\"); }\n#endif",
			"judge.cpp":   "#include <cstdio>\n#ifdef ONLINE_JUDGE\nint main() { if (1uz) puts(\"hi\"); }\n#endif",
			"Judge.java":  `class A { public static void main(String[] a) { if (Boolean.getBoolean("ONLINE_JUDGE")) System.out.println("hi"); } }`,
			"judge.py":    "import os\nif os.getenv('ONLINE_JUDGE'): print('hi')",
			"array.c":     "#include <stdio.h>\nchar a[140 << 20] = {'h', 'i'};\nint main() { puts(a); }",
			"stack.py":    "from resource import *\nsetrlimit(RLIMIT_STACK, (1 << 29, getrlimit(RLIMIT_STACK)[1]))\nprint('hi')",
			"mapping.py":  "import mmap\nmmap.mmap(-1, 1 << 20).write(b'x')\nprint('hi')",
			"numbers.py":  "import fractions\nprint('hi')",
			"comment.py":  "print('hi') # \xcf\xf0\xe8\xe2\xe5\xf2",
			"declared.py": "# coding: latin-1\nif '\xe9' == '\\xe9': print('hi')",
		} {
			t.Run(name, func(t *testing.T) {
				p := mustBuild(t, r, source(name, text))
				for _, p := range append(p.Alternatives(), p) {
					wantOutput(t, mustRun(t, p, Request{Limits: Limits{Memory: 256 << 20}}), "hi\n")
				}
			})
		}
	})
}

// lateWriter takes nothing at first, so that the pipe fills.
type lateWriter struct{ size int }

func (w *lateWriter) Write(p []byte) (int, error) {
	if w.size == 0 {
		time.Sleep(100 * time.Millisecond)
	}
	w.size += len(p)
	return len(p), nil
}

func TestNodeLosesNoOutputAtExit(t *testing.T) {
	p := mustBuild(t, newRunner(t, Options{}, ""), source("a.js", "console.log('x'.repeat(999999)); process.exit(0)"))
	var output lateWriter
	if result := mustRun(t, p, Request{Stdout: &output}); !result.OK() || output.size != 1e6 {
		t.Errorf("%d bytes; %+v", output.size, result)
	}
}

func TestEndlessRecursionInJavaIsNamed(t *testing.T) {
	p := mustBuild(t, newRunner(t, Options{}, ""), source("A.java", "class A { public static void main(String[] a) { main(a); } }"))
	result := mustRun(t, p, Request{Limits: Limits{Memory: 256 << 20}})
	if wantStatus(t, result, Exited); !strings.Contains(result.Stderr, "StackOverflowError") {
		t.Error(result.Stderr)
	}
}

func TestAnOlderCompilerGetsAnOlderStandard(t *testing.T) {
	compiler := write(t, filepath.Join(t.TempDir(), "c++"), "#!/bin/sh\necho \"unrecognized option $1\"; exit 1", 0o755)
	r := newRunner(t, Options{}, "languages: {cpp: {build: '"+compiler+" -std={cpp_standard} {sources}'}}")
	wantCompileError(t, r, source("a.cpp", ""), "-std=gnu++20")
}

func TestPyPyIsPreferredAndCPythonKept(t *testing.T) {
	const text = "import platform\nprint(platform.python_implementation(), end='')"
	p := mustBuild(t, newRunner(t, Options{}, "languages: {pypy: {run: no-such-pypy}}"), source("a.py", text))
	if p.Runtime() != "CPython" || p.MissingRuntime() != "PyPy" || len(p.Alternatives()) > 0 {
		t.Errorf("without PyPy: %s, missing %q", p.Runtime(), p.MissingRuntime())
	}
	p = mustBuild(t, newRunner(t, Options{}, "languages: {pypy: {build: 'false', run: 'false'}}"), source("a.py", text))
	if wantOutput(t, mustRun(t, p, Request{}), "CPython"); p.MissingRuntime() != "" {
		t.Error("a PyPy that refuses the source is called missing")
	}
	bothWays(t, func(t *testing.T, r *Runner) {
		p := mustBuild(t, r, source("a.py", text))
		if p.MissingRuntime() != "" {
			lacking(t, "PyPy is not installed")
		}
		wantOutput(t, mustRun(t, p, Request{}), "PyPy")
		wantOutput(t, mustRun(t, p.Alternatives()[0], Request{}), "CPython")
	})
}

func TestPython2IsNamed(t *testing.T) {
	r := newRunner(t, Options{}, "")
	wantCompileError(t, r, source("a.py", "print 1"), "looks like Python 2")
	if result := mustRun(t, mustBuild(t, r, source("a.py", "print(raw_input())")), Request{}); !strings.Contains(result.Detail, "Python 2") {
		t.Error(result.Detail)
	}
}

func TestIncludedFilesDriveAndAreReadable(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		s := source("main.py", "def f(): return open('word').read()\nif __name__ == '__main__': print('self-test')", "word", "mine")
		s.Included = source("__main__.py", "import main\nprint(main.f())", "word", "theirs").Files
		wantOutput(t, mustRun(t, mustBuild(t, r, s), Request{}), "theirs\n")

		validator := mustBuild(t, r, packaged("run", "#!/bin/sh\ncat data/words; echo changed >data/words", "data/words", "own"))
		for range 2 {
			wantOutput(t, mustRun(t, validator, Request{}), "own")
		}
	})
}
