package program

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheHeaderIsPrecompiledOnlyWhereItMeansTheSame(t *testing.T) {
	r := newRunner(t, Options{}, "")
	for _, c := range []struct {
		source Source
		want   bool
	}{
		{source("a.cpp", allHeaders+"#define int long long"), true},
		{source("a.cpp", "\uFEFF// me\r\n/** and\n * you **/\n#include<bits/stdc++.h>"), true},
		{source("a.cpp", "#define _GLIBCXX_DEBUG\n"+allHeaders), false},
		{source("a.cpp", "#pragma GCC optimize(\"O3\")\n"+allHeaders), false},
		{source("a.cpp", "/* a */\n#define NDEBUG\n/* b */\n"+allHeaders), false},
		{source("a.cpp", "// \\\n"+allHeaders), false},
		{source("a.cpp", "#include <cstdio>\nint count;"), false},
		{source("a.cpp", allHeaders, "b.cpp", "int count;"), false},
		{source("a.cpp", allHeaders, "bits/stdc++.h", ""), false},
	} {
		b, err := r.plan(c.source)
		check(t, err)
		if b.compile = b.language.Build; b.startsWithAllHeaders() != c.want {
			t.Errorf("%q: want %v", c.source.Files[0].Data, c.want)
		}
	}
}

func TestPartsAreBuiltOnceAndShared(t *testing.T) {
	if os.Getenv("CI") == "" {
		t.Skip("the builds are slow; set CI to include them")
	}
	// With these flags the compiler fails if it cannot use the header.
	const config = "languages: {cpp: {build: 'g++ -O2 -Werror=invalid-pch -o {program} {sources} -lm'}}"
	r := newRunner(t, Options{Sandbox: true}, config)
	for _, word := range []string{"1", "2"} {
		wantOutput(t, mustRun(t, mustBuild(t, r, source("a.cpp", allHeaders+"int main() { std::cout << "+word+"; }")), Request{}), word)
		wantOutput(t, mustRun(t, mustBuild(t, r, source("a.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Print("+word+") }")), Request{}), word)
	}
	for _, part := range []string{"all.h.gch", "cache.tar"} {
		if found, _ := filepath.Glob(filepath.Join(r.cache.dir, "*", filesFolder, part)); len(found) != 1 {
			t.Errorf("the cache has %d of %s", len(found), part)
		}
	}
}
