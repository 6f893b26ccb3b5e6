package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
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

// machineTrouble matches how a compiler says that the machine failed it. In the
// sandbox these come from the build's own limits.
var machineTrouble = regexp.MustCompile(`(?im)^.*(no space left on device|disk quota exceeded|read-only file system|input/output error|` +
	`too many open files|cannot allocate memory|resource temporarily unavailable|cannot create temporary file).*`)

// compile adds a build to the cache.
func (r *Runner) compile(ctx context.Context, b *build) (*entry, error) {
	draft, err := r.cache.newDraft(b.key)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(draft.dir)
	if len(b.compile) > 0 {
		err = r.runCompiler(ctx, b, draft)
	} else {
		for _, f := range b.files {
			if err == nil && !f.isFolder() {
				err = draft.write(f.Name, f.reader())
			}
		}
	}
	if err != nil {
		return nil, err
	}
	if problem := b.checkProduct(draft); problem != "" {
		return nil, &CompileError{problem}
	}
	return r.cache.add(b.key, draft)
}

// runCompiler fills a draft with the files in the compiler's folder.
func (r *Runner) runCompiler(ctx context.Context, b *build, draft *entry) error {
	limits := buildLimits.withDefaults()
	values := b.placeholders(".", limits.Memory)
	var uncopied error
	j := job{
		argv: expand(b.compile, values, b.sources), env: b.environment(values),
		limits: limits, excerpt: compilerExcerpt, files: b.files,
		collect: func(scratch *os.Root) error {
			uncopied = eachFile(scratch, limits.Files, draft.write)
			return nil
		},
	}
	if err := r.reuseParts(ctx, b, &j); err != nil {
		return err
	}
	result, err := r.execute(ctx, j)
	switch {
	case err != nil:
		return fmt.Errorf("building the program: %w", err)
	case !result.OK():
		return r.blame(b, result)
	case errors.As(uncopied, new(tooLargeError)):
		return &CompileError{fmt.Sprint("What the build made cannot be kept: ", uncopied)}
	}
	return uncopied
}

// blame returns a *CompileError for a failed build, unless the machine failed.
func (r *Runner) blame(b *build, result Result) error {
	stdout := excerpt{keep: compilerExcerpt}
	_, _ = stdout.Write(result.Stdout)
	output := strings.TrimSpace(stdout.String() + result.Stderr)
	switch exited := result.Status == Exited; {
	case exited && len(b.sources) > 0 && (result.ExitCode == 126 || result.ExitCode == 127):
		// A shell gives these codes for a command that it cannot start.
		return fmt.Errorf("the compiler %s does not work: %s", b.compile[0], output)
	case exited && helperKilled.MatchString(output), result.Signal == "SIGKILL":
		return fmt.Errorf("building the program: %w", ErrKilled)
	case r.sandbox == nil && machineTrouble.MatchString(output):
		return fmt.Errorf("this machine could not build the program, in %s: %s", os.TempDir(), machineTrouble.FindString(output))
	case !exited || output == "":
		output = strings.TrimSpace(output + "\nThe build failed: " + result.Detail + ".")
	}
	return &CompileError{output}
}

// checkProduct says what is wrong if a build left nothing that can be started.
func (b *build) checkProduct(product *entry) string {
	if len(b.run) == 0 || !strings.HasPrefix(b.run[0], "{") {
		return ""
	}
	name := path.Clean(expand(b.run[:1], b.placeholders(".", 0), nil)[0])
	_, made := product.files[name]
	switch start := readStart(product.path(name)); {
	case made && (len(b.sources) == 0 || isNative(start) || isScript(start)):
		return ""
	case len(b.sources) == 0:
		return "The build script left no file named run."
	}
	return "The compiler made no program that can be run. Is there a main function, and in Go a package main?"
}
