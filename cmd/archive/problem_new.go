package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/problem/plain"
)

func problemNewCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "new DIR",
		Short: "Start a problem in a plain folder",
		Long: `Start a problem in a plain folder: a small, whole example to make your own.
No file is replaced, and a folder that has tests gets only a problem.yaml.

Only tests are needed: pairs such as 1.in and 1.out, at any depth. Those with
"sample" or "example" in their path are public, and the rest secret. These are
used if they are there, in any language:

  reference.cpp   a right program; it answers the inputs that have no answer
  gen.py          is given a seed as its argument, and prints an input
  checker.cpp     a testlib checker, if there are several right answers
  validator.py    reads an input, and exits with 0 or 42 if it is legal
  rules.txt       what a legal input looks like`,
		Example: "  archive problem new sum\n  archive problem add sum",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return startProblem(cmd, args[0]) },
	}
}

func startProblem(cmd *cobra.Command, dir string) error {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	root, err := makeRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	written, err := plain.Starter(filepath.Base(abs)).Start(root)
	for _, name := range written {
		fmt.Fprintln(cmd.OutOrStdout(), filepath.Join(dir, name))
	}
	if err == nil {
		cmd.PrintErrf("Make these your own. Then try a program with 'archive test %[1]s SOURCE', and publish with 'archive problem add %[1]s'.\n", dir)
	}
	return err
}
