package program

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"
)

// buildLimits leave room for the slowest compilers: Kotlin's, and Go's when it
// must build its standard library.
var buildLimits = Limits{CPU: time.Minute, Memory: 2 << 30, Output: 1 << 20, Processes: 256, Files: 512 << 20}

// compilerExcerpt is how many bytes are kept at each end of a compiler's words.
const compilerExcerpt = 8 << 10

// helperKilled matches how gcc, clang and go report a SIGKILL to a process that they
// started. The kernel picks that process, which has the memory, and not the compiler itself.
var helperKilled = regexp.MustCompile(`(?m)^\S+: (fatal error: (Killed signal terminated program|ld terminated with signal 9)|error: unable to execute command: Killed|(.*: )?signal: killed$)`)

// A CompileError means that the source is at fault.
type CompileError struct {
	Output string // the compiler's words, or the limit that the build passed
}

func (e *CompileError) Error() string { return "the program does not compile:\n" + e.Output }

// Build builds a source, or finds it in the cache. The error is a
// *CompileError, a *MissingCompilerError, a *UsageError, or our own failure.
func (r *Runner) Build(ctx context.Context, source Source) (*Program, error) {
	b, err := r.plan(source)
	if err != nil {
		return nil, err
	}
	if _, err := r.compile(ctx, b); err != nil {
		return nil, err
	}
	return &Program{runner: r, build: b}, nil
}

// compile returns the folder in the cache that holds a build, and fills it first if need be.
func (r *Runner) compile(ctx context.Context, b *build) (dir string, err error) {
	if dir, ok := r.cache.find(b.key); ok {
		return dir, nil
	}
	files := b.files
	if len(b.compile) > 0 {
		if files, err = r.runCompiler(ctx, b); err != nil {
			return "", err
		}
	}
	if problem := b.checkProduct(files); problem != "" {
		return "", &CompileError{problem}
	}
	return r.cache.add(b.key, files)
}

// runCompiler returns the files in the compiler's folder after it has succeeded.
func (r *Runner) runCompiler(ctx context.Context, b *build) ([]File, error) {
	limits := buildLimits.withDefaults()
	values := b.placeholders(".", limits.Memory)
	var files []File
	var unreadable error
	result, err := r.execute(ctx, job{
		argv: expand(b.compile, values, b.sources), env: expand(b.language.Env, values, nil),
		limits: limits, excerpt: compilerExcerpt, files: b.files,
		collect: func(scratch *os.Root) error {
			files, unreadable = readFolder(scratch)
			return nil
		},
	})
	if err != nil {
		return nil, fmt.Errorf("building the program: %w", err)
	}
	// A shell gives these codes for a command that it cannot start.
	if len(b.sources) > 0 && result.Status == Exited && (result.ExitCode == 126 || result.ExitCode == 127) {
		return nil, fmt.Errorf("the compiler %s does not work: %s", b.compile[0], strings.TrimSpace(result.Stderr))
	}
	if result.OK() && unreadable == nil {
		return files, nil
	}
	if r.sandbox != nil && result.Status == Exited && helperKilled.MatchString(result.Stderr) {
		return nil, fmt.Errorf("building the program: %w", ErrKilled)
	}
	stdout := excerpt{keep: compilerExcerpt}
	_, _ = stdout.Write(result.Stdout)
	output := strings.TrimSpace(stdout.String() + result.Stderr)
	switch {
	case result.OK():
		output = fmt.Sprint("What the build made cannot be kept: ", unreadable)
	case result.Status != Exited || output == "":
		output = strings.TrimSpace(output + "\nThe build failed: " + result.Detail + ".")
	}
	return nil, &CompileError{output}
}

// checkProduct says what is wrong if a build left nothing that can be started.
func (b *build) checkProduct(files []File) string {
	if !strings.HasPrefix(b.run[0], "{") {
		return ""
	}
	name := strings.TrimPrefix(expand(b.run[:1], b.placeholders(".", 0), nil)[0], "./")
	for _, f := range files {
		if f.Name == name && (len(b.sources) == 0 || isNative(f.Data) || isScript(f.Data)) {
			return ""
		}
	}
	if len(b.sources) == 0 {
		return "The build script left no file named run."
	}
	return "The compiler made no program that can be run. Is there a main function, and in Go a package main?"
}
