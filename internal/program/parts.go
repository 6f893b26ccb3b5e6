package program

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/program/internal/sandbox"
)

// partsFolder is where a sandbox finds parts, under its folder of programs.
const partsFolder = ".parts"

// buildPart builds something of our own that many builds or runs share, and returns
// the path at which a job finds the named file of it.
//
// A part is made from no one's source, and each sandbox gets a copy. So no
// build can change what another reads.
func (r *Runner) buildPart(ctx context.Context, j *job, name string, l *language, files ...File) (string, error) {
	id := strings.Join(l.Build, " ")
	if failure, ok := r.refusedParts.Load(id); ok {
		err, _ := failure.(error)
		return "", err
	}
	part, err := r.buildWith(ctx, &build{files: files}, l)
	if isRefusal(err) {
		r.refusedParts.Store(id, err)
	}
	if err != nil {
		return "", err
	}
	built := part.entry.Load()
	if r.sandbox == nil {
		return built.path(name), nil
	}
	if j.copies == nil {
		j.copies = map[string]string{}
	}
	for name, host := range built.paths() {
		j.copies[path.Join(partsFolder, name)] = host
	}
	return path.Join(sandbox.ProgramDir, partsFolder, name), nil
}

// reuseParts gives a compiler the work that every build of its language repeats.
// Where that cannot be made, the build goes without.
func (r *Runner) reuseParts(ctx context.Context, b *build, j *job) (err error) {
	switch {
	case b.language.id == "cpp" && b.startsWithAllHeaders():
		err = r.precompileHeaders(ctx, b, j)
	case b.language.id == "go" && r.sandbox != nil && filepath.Base(b.compile[0]) == "go":
		err = r.precompileGoLibrary(ctx, b, j)
	}
	if errors.As(err, new(*CompileError)) {
		return nil
	}
	return err
}

const allHeaders = "#include <bits/stdc++.h>\n"

// allHeadersFirst matches a source with only comments before that line. A comment
// with a backslash may go on in the next line, so it is not passed over.
var allHeadersFirst = regexp.MustCompile(`\A(\s|//[^\\\n]*\n|/\*([^*\\]|\*+[^*/\\])*\*+/)*#[ \t]*include[ \t]*(<bits/stdc\+\+\.h>|"bits/stdc\+\+\.h")`)

// startsWithAllHeaders reports whether including bits/stdc++.h before each source
// changes nothing. A macro or a pragma above that line can change what the header
// means, and GCC does not notice them all.
func (b *build) startsWithAllHeaders() bool {
	isGCC := strings.Contains(filepath.Base(b.compile[0]), "g++") && !strings.Contains(filepath.Base(b.compile[0]), "clang")
	if !isGCC || len(b.sources) == 0 || slices.Equal(b.language.Build, b.language.Sanitize) {
		return false
	}
	return !slices.ContainsFunc(b.files, func(f File) bool {
		if slices.Contains(b.sources, asArgument(f.Name)) {
			return !allHeadersFirst.Match(f.Data)
		}
		// The compiler might take a file of the program's for a standard header.
		return path.Ext(f.Name) == "" || path.Ext(f.Name) == ".h" || path.Dir(f.Name) != "."
	})
}

// precompileHeaders makes the header with the build's own flags.
func (r *Runner) precompileHeaders(ctx context.Context, b *build, j *job) error {
	const header = "all.h"
	command := expand(b.compile, []string{"{program}", header + ".gch"}, []string{"-c", "-x", "c++-header", header})
	found, err := r.buildPart(ctx, j, header, &language{Build: command, Env: b.language.Env}, File{Name: header, Data: []byte(allHeaders)})
	if err == nil {
		j.argv = slices.Insert(j.argv, 1, "-include", found)
	}
	return err
}

// goLibrary lists the packages that contest programs use. Any other is compiled
// with the program.
const goLibrary = "bufio bytes cmp container/heap container/list container/ring errors fmt io io/ioutil log maps " +
	"math math/big math/bits math/cmplx math/rand math/rand/v2 os reflect regexp runtime/debug slices sort " +
	"strconv strings sync text/scanner time unicode"

// precompileGoLibrary starts a build with Go's cache filled, as it is outside the
// sandbox. The cache travels as one file, because bubblewrap copies only so many.
func (r *Runner) precompileGoLibrary(ctx context.Context, b *build, j *job) error {
	found, err := r.buildPart(ctx, j, "cache.tar", &language{
		Build: words{"sh", "-c", `"$0" list -p=2 -e -export ` + goLibrary + ` >/dev/null && tar -cf cache.tar .cache`, b.compile[0], toolVersion(b.compile)},
		Env:   b.language.Env,
	})
	if err == nil {
		j.argv = append([]string{"sh", "-c", `tar -xf "$0" || exit 126; exec "$@"`, found}, j.argv...)
	}
	return err
}
