package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// A subject is what the arguments ask to test. It has a source or a command.
type subject struct {
	problem string // empty if the flags make it
	source  string
	command []string
}

// splitAtDash returns the arguments before --, and the command after it.
func splitAtDash(cmd *cobra.Command, args []string) (own, command []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

// subjectOf reads the arguments PROBLEM SOURCE, or PROBLEM -- COMMAND. Flags may stand in for PROBLEM.
func (f problemFlags) subjectOf(cmd *cobra.Command, own, command []string) (subject, error) {
	if f.hasStandIns() && len(own)+min(len(command), 1) == 1 {
		own = append([]string{""}, own...)
	}
	switch {
	case len(own) == 2 && len(command) == 0:
		return subject{problem: own[0], source: own[1]}, nil
	case len(own) == 1 && len(command) > 0:
		return subject{problem: own[0], command: command}, nil
	}
	return subject{}, usageErrorf("name the problem and a source file, or %s, as in:\n%s", howToGiveCommand, cmd.Example)
}

const howToGiveCommand = "the problem, then -- and the command"

func (s subject) build(ctx context.Context, runner *program.Runner, p tester.Problem) (built *program.Program, err error) {
	if s.command != nil {
		if built, err = runner.Command(s.command); err != nil {
			return nil, fmt.Errorf("cannot start the program: %w", err)
		}
		return built, nil
	}
	if _, err := os.Stat(s.source); errors.Is(err, fs.ErrNotExist) {
		return nil, usageErrorf("there is no file %s: name a source file, or %s", s.source, howToGiveCommand)
	}
	source, err := program.ReadSource(s.source)
	if err != nil {
		return nil, err
	}
	return tester.Build(ctx, runner, p, source)
}

// swapped reports whether a source file stands in the problem's place, and none in its own.
func (s subject) swapped(runner *program.Runner) bool {
	isSource := func(name string) bool {
		_, known := runner.LanguageOf(name)
		return known
	}
	info, err := os.Stat(s.problem)
	return err == nil && !info.IsDir() && isSource(s.problem) && s.source != "" && !isSource(s.source)
}

// commandNotes says which program is run, if its name is both on the PATH and in this folder.
func (s subject) commandNotes() []string {
	if len(s.command) == 0 || filepath.Base(s.command[0]) != s.command[0] {
		return nil
	}
	name := s.command[0]
	here, err := os.Stat(name)
	path, notFound := exec.LookPath(name)
	if err != nil || here.IsDir() || notFound != nil {
		return nil
	}
	if there, err := os.Stat(path); err != nil || os.SameFile(here, there) {
		return nil
	}
	return []string{fmt.Sprintf("This runs %s, not the file %s in this folder. To run that, write it as .%c%[2]s", path, name, filepath.Separator)}
}

// sizeNotes says if the contest of a built-in problem would refuse the source for its size.
func (s subject) sizeNotes() []string {
	p, unknown := problems.Find(s.problem)
	info, err := os.Stat(s.source)
	if unknown != nil || err != nil {
		return nil
	}
	limit := p.Describe().SourceLimit
	if limit == 0 || info.Size() <= limit {
		return nil
	}
	return []string{fmt.Sprintf("%s has %s bytes, and the contest takes at most %s.", s.source, humanize.Comma(info.Size()), humanize.Comma(limit))}
}
