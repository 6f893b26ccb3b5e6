package program

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// Each sample recurses to a given depth, or holds a given number of MiB.
func TestLanguages(t *testing.T) {
	samples, err := filepath.Glob("testdata/languages/modes.*")
	check(t, err)
	// The sandbox sees a compiler outside /usr only if it is named here.
	config := "toolchains: [" + os.Getenv("ARCHIVE_TEST_TOOLCHAINS") + "]"
	for _, way := range []string{"plain", "sandbox"} {
		for _, sample := range samples {
			name := filepath.Base(sample)
			t.Run(way+"/"+name, func(t *testing.T) {
				r := newRunner(t, Options{Sandbox: way == "sandbox"}, config)
				l, _ := r.LanguageOf(name)
				if !l.Installed && l.ID != "cpp" && l.ID != "java" && l.ID != "python" {
					t.Skip(l.Name, "is not installed")
				}
				if os.Getenv("CI") == "" && (l.ID == "kotlin" || l.ID == "go" && way == "sandbox") {
					t.Skip("the build is slow; set CI to include it")
				}
				p := buildTestdata(t, r, "languages/"+name).Plain() // PyPy needs more memory to recurse
				run := func(input string) Result {
					return mustRun(t, p, Request{Stdin: strings.NewReader(input + "\n"), Limits: Limits{CPU: time.Minute, Memory: 256 << 20}})
				}
				wantOutput(t, run("hold 150"), "150\n")
				if runtime.GOOS == "linux" {
					wantOutput(t, run("deep 500000"), "500000\n")
					wantStatus(t, run("hold 400"), MemoryLimit)
					wantStatus(t, run("hold 900000000"), MemoryLimit) // refused at once
				}
			})
		}
	}
}

func TestDetect(t *testing.T) {
	cases := map[string]string{
		"#include <stdio.h>\nint main(void) { return 0; } // std::vector":      "main.c",
		"#include <stdio.h>\n#include <vector>\nint main() {}":                 "main.cpp",
		"#include<bits/stdc++.h>\r\nsigned main(){}":                           "main.cpp",
		"#include <stdio.h>\nvoid f(int &a) { a++; }\nint main() {}":           "main.cpp",
		"#include <stdio.h>\nint main() { if (1 & x) { return 1; } }":          "main.c",
		"\uFEFFpackage main\nfunc main() { print(1) }":                         "main.go",
		"print(sum(map(int, input().split())))":                                "main.py",
		"# include the corner\nn = int(input())":                               "main.py",
		"function print(x) { console.log(x) }\nprint(1)":                       "main.js",
		"import java.util.*\nfun main() { print(Scanner(System.`in`)) }":       "main.kt",
		"class A { static public void main(final String... a) {} }":            "Main.java",
		"#include <stdio.h>\nstruct P { int x; };\nP p;\nint main() {}":        "main.cpp",
		"#include <stdio.h>\nstruct P { int x; };\nstruct P p;\nint main() {}": "main.c",
		"#include <stdio.h>\nint main() { bool f = true; }":                    "main.cpp",
		"#include <stdbool.h>\nint main() { bool f = true; }":                  "main.c",
		"2\n12\n21\n": "",
		"":            "",
	}
	samples, _ := filepath.Glob("testdata/languages/modes.*")
	for _, sample := range samples {
		text, err := os.ReadFile(sample)
		check(t, err)
		cases[string(text)] = "main" + filepath.Ext(sample)
	}
	for text, want := range cases {
		if got, ok := Detect([]byte(text)); !strings.EqualFold(got, want) || ok != (want != "") {
			t.Errorf("Detect(%q) = %q, %v; want %q", text, got, ok, want)
		}
	}
}

func TestJavaClasses(t *testing.T) {
	const main = " public static void main(String[] a) {} "
	for _, c := range []struct{ text, public, main string }{
		{"class A {" + main + "}", "", "A"},
		{"package a.b; public class B<T> extends C {" + main + "}", "B", "a.b.B"},
		{"public class A { char c = '{'; } class B {" + main + "}", "A", "B"},
		{"class T {" + main + "} public class A {" + main + "}", "A", "A"},
		{"public class A { public static class In {" + main + "} }", "A", "A$In"},
		{"public class A { Object o = A.class; int record; void f() { }" + main + "}", "A", "A"},
		{"/* public class X { */ public\nclass Lösung {" + main + "}", "Lösung", "Lösung"},
		{strings.Repeat("class A {", 50) + main, "", ""},
		{"}}} class", "", ""},
	} {
		if public, main := javaClasses([]byte(c.text)); public != c.public || main != c.main {
			t.Errorf("%s: got %q and %q, want %q and %q", c.text, public, main, c.public, c.main)
		}
	}
}

func TestPythonVersion(t *testing.T) {
	r := newRunner(t, Options{}, "languages: {python2: {build: no-such-python2}, python: {build: no-such-python3}}")
	for _, c := range []struct {
		source Source
		want   string
	}{
		{packaged("a.py", "#!/usr/bin/env python2\nprint(1)"), "Python 2"},
		{source("a.py", "#!/usr/bin/env python2\nprint(1)"), "Python 3"}, // since there is no Python 2
		{Source{Files: source("a.py", "print(1)").Files, Language: "python2"}, "Python 2"},
		{packaged("a.py", "#!/usr/bin/env python\nif x: print 'yes'"), "Python 2"},
		{packaged("a.py", "print(raw_input())"), "Python 2"},
		{packaged("a.py", "'''\nprint it\n'''\nprint (1) # xrange(\n"), "Python 3"},
		{packaged("a.py", "xrange = range\nprint(xrange(1))"), "Python 3"},
		{source("a.py", "print 1"), "Python 3"}, // a student is better served by the syntax error
	} {
		_, err := r.Build(t.Context(), c.source)
		if missing, ok := errors.AsType[*MissingCompilerError](err); !ok || !strings.HasPrefix(missing.Error(), c.want+" needs no-such-python") {
			t.Errorf("%q: %v, want %s named as missing", c.source.Files[0].Data, err, c.want)
		}
	}
	r = newRunner(t, Options{}, "languages: {python2: {build: go, run: go}}")
	if l, err := r.languageOf(source("a.py", "#!/usr/bin/env python2\n")); err != nil || l.id != "python2" {
		t.Errorf("where Python 2 is installed: %+v, %v", l, err)
	}
}

func TestConfigAddsAndChangesLanguages(t *testing.T) {
	r := newRunner(t, Options{}, `
languages:
  shell:
    extensions: [sh]
    run: [sh, "{main}", "{memory_mb} MiB"]
  c:
    build: gcc -DANSWER=42 -o {program} {sources}
`)
	wantOutput(t, mustRun(t, mustBuild(t, r, source("a.sh", `echo "$1"`)), Request{Limits: Limits{Memory: 64 << 20}}), "64 MiB\n")
	if result := mustRun(t, mustBuild(t, r, source("a.c", "int main() { return ANSWER; }")), Request{}); result.ExitCode != 42 {
		t.Errorf("got %s", result.Detail)
	}
}

func TestConfigMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"languages: {c: {biuld: gcc}}":            "biuld",
		"languages: {ruby: {run: ruby}}":          "language ruby: it needs extensions",
		"languages: {c: {build: 'gcc {source}'}}": "{source}",
		"languages: {c: {out_of_memory: '('}}":    "language c",
		"languages:\n  c:\n    run: {program}":    "quotes",
	} {
		path := write(t, filepath.Join(t.TempDir(), "mine.yaml"), text, 0o644)
		if _, err := New(t.Context(), Options{ConfigFile: path}); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: %v, want the file and %q", text, err, want)
		}
	}
}
