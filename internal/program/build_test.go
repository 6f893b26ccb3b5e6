package program

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func wantCompileError(t *testing.T, r *Runner, s Source, want string) {
	t.Helper()
	_, err := r.Build(t.Context(), s)
	if errors.As(err, new(*MissingCompilerError)) {
		lacking(t, err)
	}
	if failed, ok := errors.AsType[*CompileError](err); !ok || !strings.Contains(failed.Output, want) {
		t.Errorf("building %q gave %v, want a compile error with %q", s.Files[0].Data, err, want)
	}
}

func TestCompileErrors(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		wantCompileError(t, r, source("mine.cpp", "int main() {\n  return x;\n}"), "mine.cpp:2:10: error")
		wantCompileError(t, r, source("mine.py", "print 1"), "SyntaxError")
		wantCompileError(t, r, packaged("build", "#!/bin/sh\nexit 3"), "exit status 3")
		wantCompileError(t, r, packaged("build", "#!/bin/sh\n"), "left no file named run")
	})
}

func TestSourcesOfEveryShape(t *testing.T) {
	const hello = "#include <stdio.h>\r\nint main() { puts(\"hi\"); } // é\r\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(hello)
	check(t, err)
	bothWays(t, func(t *testing.T, r *Runner) {
		for name, s := range map[string]Source{
			"UTF-16":              source("a.c", utf16),
			"an odd name":         source("-o my {dir} $(file).CPP", hello),
			"named as the output": source("program.c", hello),
			"sources and headers": packaged("main.cc", "#include <lib/a.h>\nint main() { f(); }", "lib/a.h", "void f();",
				"lib/a.cpp", "#include <cstdio>\nvoid f() { puts(\"hi\"); }", "README", "", "make.py", ""),
			"Python modules":  packaged("a.py", "word = 'hi'", "solve.py", "import a\nif __name__ == '__main__': print(a.word)"),
			"Python's names":  source("py_compile.py", "print('hi')"),
			"a run script":    packaged("run", "#!/bin/sh\r\ncat \"$(dirname \"$0\")/word\"\r\n", "word", "hi\n"),
			"a build script":  packaged("build", "#!/bin/sh\ngcc -o run a.c", "a.c", hello),
			"no #! line":      packaged("build", "cp a run", "a", "echo hi"),
			"Java on Windows": source("my file.java", "\uFEFFclass A { public static void main(String[] a) { System.out.println(\"hi\"); } } // \xe9"),
		} {
			t.Run(name, func(t *testing.T) { wantOutput(t, mustRun(t, mustBuild(t, r, s), Request{}), "hi\n") })
		}
	})
}

func TestMainNamesTheFileToStart(t *testing.T) {
	r := newRunner(t, Options{}, "")
	s := packaged("main.py", "print('person')", "grader.py", "print('grader')")
	for main, want := range map[string]string{"": "person\n", "grader.py": "grader\n", "grader": "grader\n"} {
		s.Main = main
		wantOutput(t, mustRun(t, mustBuild(t, r, s), Request{}), want)
	}
	const body = " { public static void main(String[] a) {} }"
	s = packaged("Main.java", "class Main"+body+" class Second"+body, "grader.java", "package p; class Grader"+body)
	for main, want := range map[string]string{"": "Main", "grader.java": "p.Grader", "p.Grader": "p.Grader", "Second": "Second"} {
		b := &build{language: r.byID("java"), files: s.Files}
		if b.findSources(r.byExtension, main); b.class != want {
			t.Errorf("with Main %q the class is %q, want %q", main, b.class, want)
		}
	}
}

func TestABrokenCompilerIsNotACompileError(t *testing.T) {
	r := newRunner(t, Options{}, "languages: {c: {build: [sh, -c, no-such-compiler]}}")
	if _, err := r.Build(t.Context(), source("a.c", "")); err == nil || errors.As(err, new(*CompileError)) {
		t.Errorf("got %v", err)
	}
}

func TestAHeaderBesideTheSourceIsPartOfIt(t *testing.T) {
	r, dir := newRunner(t, Options{}, ""), t.TempDir()
	path := write(t, filepath.Join(dir, "a.c"), "#include \"lib/a.h\"\nint main() { return N; }", 0o644)
	write(t, filepath.Join(dir, "lib/a.h"), `#include "b.h"`, 0o644)
	for _, n := range []string{"3", "4"} {
		write(t, filepath.Join(dir, "lib/b.h"), "#define N "+n, 0o644)
		s, err := ReadSource(path)
		check(t, err)
		if got := mustRun(t, mustBuild(t, r, s), Request{}).Detail; got != "exit status "+n {
			t.Errorf("with N = %s: %s", n, got)
		}
	}
}

func TestCacheGoesByContentAndCompiler(t *testing.T) {
	dir, options := t.TempDir(), Options{CacheDir: t.TempDir()}
	log := filepath.Join(dir, "log")
	script := "#!/bin/sh\nprintf x >>" + log + "\ncp $1 program\n"
	config := "languages: {x: {extensions: [.x], build: '" + write(t, filepath.Join(dir, "cc"), script, 0o755) + " {main}', run: '{program}'}}"
	build := func(word string, wantBuilds int) *Program {
		t.Helper()
		p := mustBuild(t, newRunner(t, options, config), source("a.x", "#!/bin/sh\nprintf "+word))
		wantOutput(t, mustRun(t, p, Request{}), word)
		if builds, _ := os.ReadFile(log); len(builds) != wantBuilds {
			t.Errorf("%d builds so far, want %d", len(builds), wantBuilds)
		}
		return p
	}
	build("one", 1)
	build("one", 1)
	build("two", 2)
	write(t, filepath.Join(dir, "cc"), script+"# a new version", 0o755)
	p := build("two", 3)

	check(t, os.RemoveAll(options.CacheDir))
	var runs sync.WaitGroup
	for range 8 { // they all build it again, at once
		runs.Go(func() {
			if result, err := p.Run(t.Context(), Request{}); err != nil || string(result.Stdout) != "two" {
				t.Errorf("%+v, %v", result, err)
			}
		})
	}
	runs.Wait()
}
