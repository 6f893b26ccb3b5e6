package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// findProblem resolves a PROBLEM argument.
func findProblem(slug string) (puzzle.Problem, error) {
	p, err := problems.Find(slug)
	if err != nil {
		return nil, exitError{exitUsage, err}
	}
	return p, nil
}

// completeProblem completes a first argument with the problems, and the others
// with files.
func completeProblem(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return problems.Slugs(), cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveDefault
}

// addReadFlags adds the flags that steer how an input is read.
func addReadFlags(cmd *cobra.Command, options *intake.Options) {
	cmd.Flags().BoolVar(&options.Strict, "strict", false, "refuse anything but the contest's exact format and limits")
	cmd.Flags().StringVar(&options.From, "from", "", "the input's `format` (default: detect it)")
}

// readCases reads the input that the arguments PROBLEM [FILE] name, and prints
// its notes.
func readCases(cmd *cobra.Command, args []string, options intake.Options) (puzzle.Problem, []puzzle.Case, error) {
	p, err := findProblem(args[0])
	if err != nil {
		return nil, nil, err
	}
	path := "-"
	if len(args) > 1 {
		path = args[1]
	}
	data, err := readFile(cmd, path)
	if err != nil {
		return nil, nil, err
	}
	input, err := intake.Read(problems, p, data, options)
	if err != nil {
		return nil, nil, usageErrorf("%s: %w", displayName(path), err)
	}
	for _, note := range input.Notes {
		cmd.PrintErrln("note:", note)
	}
	return p, input.Cases, nil
}

// readFile reads a file, or standard input for "-", up to the size limit.
func readFile(cmd *cobra.Command, path string) ([]byte, error) {
	source := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, exitError{exitUsage, err}
		}
		defer file.Close()
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(source, puzzle.MaxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", displayName(path), err)
	}
	if len(data) > puzzle.MaxBytes {
		return nil, usageErrorf("%s is past the limit of %d MiB", displayName(path), puzzle.MaxBytes>>20)
	}
	return data, nil
}

func displayName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}
