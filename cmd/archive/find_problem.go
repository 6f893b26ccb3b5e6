package main

import (
	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/builtin"
)

// problemFlags say where the PROBLEM of test, shrink and stress is to be found.
type problemFlags struct{}

func addProblemFlags(*cobra.Command, *problemFlags) {}

// find resolves a PROBLEM argument. The runner is for the problem's own programs. The
// caller must call done when it has finished with the problem.
func (problemFlags) find(_ *cobra.Command, name string, _ *program.Runner) (p tester.Problem, done func(), err error) {
	builtIn, err := findProblem(name)
	if err != nil {
		return nil, nil, err
	}
	return builtin.New(builtIn), func() {}, nil
}
