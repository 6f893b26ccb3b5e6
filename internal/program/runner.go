// Package program builds a contest program and runs it as a judge does, plainly
// or in a sandbox. It knows nothing of problems or verdicts.
//
// A [Runner] holds the table of languages and the cache of builds. It turns a
// [Source], or a command, into a [Program], which can be run many times, and
// from many goroutines:
//
//	runner, err := program.New(ctx, program.Options{})
//	source, err := program.ReadSource("mine.cpp")
//	p, err := runner.Build(ctx, source)
//	result, err := p.Run(ctx, program.Request{Stdin: input, Limits: limits})
//
// Whatever a program does, a crash or a limit passed, is told in its [Result].
// An error from Run is our failure, and never counts against the program.
package program

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
	"github.com/contestarchive/contest-archive/internal/program/internal/sandbox"
)

// Options configure a Runner. The zero value suits a person's own programs.
type Options struct {
	// ConfigFile changes the table of languages. The default is
	// $ARCHIVE_LANGUAGES, or contest-archive/languages.yaml in the user's
	// configuration folder if it exists.
	ConfigFile string
	// CacheDir keeps builds. The default is $ARCHIVE_CACHE, or
	// contest-archive/builds in the user's cache folder.
	CacheDir string
	// Sandbox puts every build and run inside bubblewrap.
	Sandbox bool
	// Hide names files and folders to keep out of the sandbox's view even if
	// they lie among the toolchain's, such as a database. The cache and our own
	// binary are always hidden.
	Hide []string
}

// A Runner builds programs. It is safe for concurrent use.
type Runner struct {
	languages    []*language
	cache        cache
	sandbox      *sandbox.Sandbox // nil for plain runs
	tools        sync.Map         // a command's name → its path
	building     sync.Map         // the key of a build under way → a channel that is closed at its end
	refusedParts sync.Map         // the command of a part that cannot be built → why not
	standards    sync.Map         // a C++ compiler's path → the newest standard that it has
}

// New returns a Runner. If a sandbox is asked for, New tries it, and fails if it
// does not work.
func New(ctx context.Context, options Options) (*Runner, error) {
	config, err := loadConfig(options.ConfigFile)
	if err != nil {
		return nil, err
	}
	r := &Runner{languages: config.languages, cache: newCache(options.CacheDir)}
	if options.Sandbox {
		if r.sandbox, err = sandbox.New(config.toolchains, append([]string{r.cache.dir}, options.Hide...)); err == nil {
			err = r.trySandbox(ctx)
		}
		if err != nil {
			return nil, fmt.Errorf("the sandbox does not work: %w%s", err, sandbox.Advice(err))
		}
		if err := r.cache.checkWritable(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// selfTest checks from inside that a program is not root, is alone with
// bubblewrap's process, and can write only in its scratch folder.
const selfTest = `read -r word && [ $$ = 2 ] && [ "$(id -u)" != 0 ] && [ ! -w /usr ] && [ ! -w / ] && echo "$word" >copy`

func (r *Runner) trySandbox(ctx context.Context) error {
	p := &Program{runner: r, command: []string{"/bin/sh", "-c", selfTest}}
	result, err := p.Run(ctx, Request{Stdin: strings.NewReader("ok\n"), Collect: []string{"copy"}})
	if err != nil {
		return err
	}
	if !result.OK() || string(result.Files["copy"]) != "ok\n" {
		return fmt.Errorf("a trial program failed (%s) %s", result.Detail, result.Stderr)
	}
	return nil
}

// CacheDir returns the folder that keeps builds, or "" if there is none. It is out
// of the sandbox's view, and the runner leaves alone what else it holds.
func (r *Runner) CacheDir() string { return r.cache.dir }

// Caveats says in sentences what this system cannot measure or limit. On Linux
// there are usually none.
func (r *Runner) Caveats(limits Limits) []string {
	return process.Caveats(limits.withDefaults().Memory)
}
