package program

import (
	"context"
	"debug/elf"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
	"github.com/contestarchive/contest-archive/internal/program/internal/sandbox"
)

// A Program is ready to run. It is safe for concurrent use.
type Program struct {
	runner *Runner
	build  *build                // nil for a command
	entry  atomic.Pointer[entry] // where the build was last seen

	servers        *forkServers
	alternatives   []*Program
	missingRuntime string

	command []string
	copies  map[string]string // the command's files, for the sandbox
}

// A Request is one run of a program. The run uses up its readers.
type Request struct {
	Args []string
	// Stdin is read to its end before the program starts. Nil is an empty input.
	// A regular *os.File never passes through our memory.
	Stdin io.Reader
	// Stdout, if not nil, gets the output in place of Result.Stdout.
	Stdout io.Writer
	Limits Limits
	// Files are put in the program's working folder, which is new for each run.
	// For a feedback folder, give File{Name: "feedback/"}.
	Files []File
	// Collect names files to read back from that folder, each up to Limits.Output.
	// A name that ends in a slash stands for the files in that folder.
	Collect []string
	// Quick asks for the cheapest way to run, for a caller that tries thousands of
	// small inputs. The limits hold, but the time and memory that are reported leave
	// out the program's start. Confirm a failure by a run without it.
	Quick bool
}

// stderrExcerpt is how many bytes a Result keeps at each end of standard error.
const stderrExcerpt = 1 << 10

// Language returns the name of the program's language, such as "C++". It is
// empty for a command or a folder with a run script.
func (p *Program) Language() string {
	if p.build == nil {
		return ""
	}
	return p.build.language.Name
}

// Run runs the program once, and leaves none of its processes behind. An error
// means that we failed or that ctx ended.
func (p *Program) Run(ctx context.Context, request Request) (Result, error) {
	switch {
	case p.build != nil && p.build.covered != "":
		return p.runCovered(ctx, request)
	case p.build != nil && p.build.sanitized:
		return p.runSanitized(ctx, request)
	case request.Quick:
		if result, done, err := p.runQuickly(ctx, &request); done || err != nil {
			return result, err
		}
	}
	return p.run(ctx, request, newJob(request.Limits))
}

func newJob(limits Limits) job {
	limits = limits.withDefaults()
	return job{limits: limits, stack: limits.Memory, excerpt: stderrExcerpt}
}

// run completes a job that has its limits, and runs it.
func (p *Program) run(ctx context.Context, request Request, j job) (Result, error) {
	j.stdin, j.stdout, j.files = request.Stdin, request.Stdout, request.Files
	// The leak checker cannot work in a traced process, and a leak is no fault in a contest.
	j.env = append(j.env, "LSAN_OPTIONS=detect_leaks=0")
	if p.build == nil {
		j.argv, j.copies = p.command, p.copies
		if len(request.Files)+len(request.Collect) == 0 {
			j.folder = "."
		}
	} else if err := p.load(ctx, &j); err != nil {
		return Result{}, err
	}
	j.argv = slices.Concat(j.argv, request.Args)

	var collected map[string][]byte
	if len(request.Collect) > 0 {
		collected = map[string][]byte{}
		j.collect = func(scratch *os.Root) error {
			for _, name := range filesNamed(scratch, request.Collect) {
				if data, ok := readRegular(scratch, name, j.limits.Output); ok {
					collected[name] = data
				}
			}
			return nil
		}
	}

	result, err := p.runner.execute(ctx, j)
	if errors.Is(err, process.ErrNotStarted) && staticSize(j) > uint64(j.limits.Memory) {
		result, err = Result{ExitCode: -1}, nil
		result.setStatus(MemoryLimit, j.limits)
	}
	if err == nil && !result.OK() && p.build != nil && !p.entry.Load().use() {
		return Result{}, errors.New("the program's build was removed from the cache while it ran")
	}
	p.explain(&result, j.limits)
	result.Files = collected
	return result, err
}

// explain reads a failure's cause from what the runtime printed.
func (p *Program) explain(result *Result, limits Limits) {
	switch {
	case result.OK() || result.Status != Exited && result.Status != Signalled:
	case p.runner.refusedMemory(result.Stderr):
		result.setStatus(MemoryLimit, limits)
	case p.build != nil && p.build.language.id == "python" && python2Name.MatchString(result.Stderr):
		result.Detail += "; " + python2Advice
	}
}

// load fills in the command and the files of a built program.
func (p *Program) load(ctx context.Context, j *job) error {
	built, err := p.built(ctx)
	if err != nil {
		return err
	}
	dir := built.path("")
	if p.runner.sandbox != nil {
		j.copies, dir = built.paths(), sandbox.ProgramDir
	}
	values := p.build.placeholders(dir, j.limits.Memory)
	j.argv = expand(p.build.run, values, nil)
	j.env = append(j.env, p.build.environment(values)...)
	for _, f := range p.build.files {
		if slices.Contains(p.build.data, f.Name) && !hasFile(j.files, f.Name) {
			j.files = append(slices.Clip(j.files), f)
		}
	}
	return nil
}

// refusedMemory reports whether a failed program's runtime says that a request
// for memory was refused. Such a program dies with little memory in use.
func (r *Runner) refusedMemory(stderr string) bool {
	return slices.ContainsFunc(r.languages, func(l *language) bool {
		return l.OutOfMemory != "" && l.outOfMemory.MatchString(stderr)
	})
}

// staticSize is the memory that an executable declares, its global arrays
// included. The kernel refuses to load one that declares more than the machine has.
func staticSize(j job) (total uint64) {
	path := j.argv[0]
	if host, ok := j.copies[strings.TrimPrefix(path, sandbox.ProgramDir+"/")]; ok {
		path = host
	}
	f, err := elf.Open(path)
	if err != nil {
		return 0
	}
	defer f.Close()
	for _, segment := range f.Progs {
		if segment.Type == elf.PT_LOAD {
			total += segment.Memsz
		}
	}
	return total
}
