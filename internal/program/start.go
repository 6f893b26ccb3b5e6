package program

import (
	"context"
	"os"
	"path"
	"strings"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
	"github.com/contestarchive/contest-archive/internal/program/internal/sandbox"
)

// runPlain runs a job as one of our own processes, in a temporary folder.
func runPlain(ctx context.Context, spec process.Spec, j job) (exit process.Exit, err error) {
	spec.Env = append(withoutVariables(os.Environ(), spec.Env), spec.Env...)
	if j.folder != "" {
		spec.Dir = j.folder
		return process.Run(ctx, spec)
	}
	if spec.Dir, err = os.MkdirTemp("", "archive-run-"); err != nil {
		return exit, err
	}
	defer os.RemoveAll(spec.Dir)
	if err := writeFiles(spec.Dir, j.files); err != nil {
		return exit, err
	}
	if j.collect == nil {
		return process.Run(ctx, spec)
	}
	scratch, err := os.OpenRoot(spec.Dir)
	if err != nil {
		return exit, err
	}
	defer scratch.Close()
	if exit, err = process.Run(ctx, spec); err != nil {
		return exit, err
	}
	return exit, j.collect(scratch)
}

// withoutVariables returns env without the variables that others sets.
func withoutVariables(env, others []string) []string {
	set := map[string]bool{}
	for _, variable := range others {
		name, _, _ := strings.Cut(variable, "=")
		set[name] = true
	}
	var kept []string
	for _, variable := range env {
		if name, _, _ := strings.Cut(variable, "="); !set[name] {
			kept = append(kept, variable)
		}
	}
	return kept
}

// runSandboxed also reports whether the job filled its scratch folder.
func runSandboxed(ctx context.Context, box *sandbox.Sandbox, spec process.Spec, j job) (exit process.Exit, full bool, err error) {
	var files []sandbox.File
	defer func() {
		for _, f := range files {
			f.Content.Close()
		}
	}()
	for name, host := range j.copies {
		content, err := os.Open(host)
		if err != nil {
			return exit, false, err
		}
		files = append(files, sandbox.File{Path: path.Join(sandbox.ProgramDir, name), Content: content})
	}
	for _, f := range j.files {
		var content *os.File
		if !f.isFolder() {
			if content, err = process.Input(f.reader()); err != nil {
				return exit, false, err
			}
		}
		files = append(files, sandbox.File{Path: path.Join(sandbox.ScratchDir, f.Name), Content: content})
	}
	exit, left, err := box.Run(ctx, spec, sandbox.Job{Files: files, Scratch: j.limits.Files, Tasks: j.limits.Processes})
	if err != nil {
		return exit, false, err
	}
	defer left.Scratch.Close()
	if j.collect != nil && !left.Full {
		err = j.collect(left.Scratch)
	}
	return exit, left.Full, err
}
