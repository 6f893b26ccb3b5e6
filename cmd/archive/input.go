package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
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
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("from", completeFormat))
}

// completeFormat completes a flag with the formats of the problem named so far.
func completeFormat(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		if p, err := problems.Find(args[0]); err == nil {
			return intake.FormatNames(p), cobra.ShellCompDirectiveNoFileComp
		}
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

// readCases reads the input that the arguments PROBLEM [FILE] name, and prints
// its notes.
func readCases(cmd *cobra.Command, args []string, options intake.Options) (puzzle.Problem, []puzzle.Case, error) {
	in, err := readInputFile(cmd, args, options)
	return in.problem, in.cases, err
}

// An inputFile is a file of cases, as it came and as it was read.
type inputFile struct {
	problem  puzzle.Problem
	data     []byte
	document *intake.Document
	cases    []puzzle.Case
}

// readInputFile is readCases for a command that needs the file too.
func readInputFile(cmd *cobra.Command, args []string, options intake.Options) (inputFile, error) {
	p, path, source, err := openInput(cmd, args, options)
	if err != nil {
		return inputFile{}, err
	}
	defer closeInput(cmd, source)
	return readInput(cmd, p, path, source, options)
}

// openInput opens the input that the arguments PROBLEM [FILE] name.
func openInput(cmd *cobra.Command, args []string, options intake.Options) (p puzzle.Problem, path string, source io.Reader, err error) {
	if p, err = findProblem(args[0]); err != nil {
		return nil, "", nil, err
	}
	if err := intake.CheckFormat(p, cmp.Or(options.From, intake.Contest)); err != nil {
		return nil, "", nil, err
	}
	path = fileArgument(args)
	source, err = openFile(cmd, path)
	return p, path, source, err
}

// readInput reads an open input, and prints its notes.
func readInput(cmd *cobra.Command, p puzzle.Problem, path string, source io.Reader, options intake.Options) (inputFile, error) {
	data, err := readAll(cmd.Context(), path, source)
	if err != nil {
		return inputFile{}, err
	}
	doc := intake.Open(problems, data)
	input, err := doc.Read(p, options)
	if err != nil {
		return inputFile{}, exitError{exitUsage, inputError(path, doc, err)}
	}
	printNotes(cmd, input.Notes)
	return inputFile{p, data, doc, input.Cases}, nil
}

// fileArgument returns the FILE of the arguments PROBLEM [FILE].
func fileArgument(args []string) string {
	if len(args) > 1 {
		return args[1]
	}
	return "-"
}

// readFile reads a file, or standard input for "-", up to the size limit.
func readFile(cmd *cobra.Command, path string) ([]byte, error) {
	source, err := openFile(cmd, path)
	if err != nil {
		return nil, err
	}
	defer closeInput(cmd, source)
	return readAll(cmd.Context(), path, source)
}

// openFile opens a file, or returns standard input for "-".
func openFile(cmd *cobra.Command, path string) (io.Reader, error) {
	if path == "-" {
		return cmd.InOrStdin(), nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, usageErrorf("%s is a folder: name a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, exitError{exitUsage, err}
	}
	return file, nil
}

// closeInput closes what openFile has opened.
func closeInput(cmd *cobra.Command, source io.Reader) {
	if file, ok := source.(*os.File); ok && source != cmd.InOrStdin() {
		_ = file.Close() // it was only read
	}
}

func readAll(ctx context.Context, path string, source io.Reader) ([]byte, error) {
	data, err := untilStopped(ctx, func() ([]byte, error) { return unpack.ReadAll(source) })
	switch {
	case errors.Is(err, unpack.ErrTooLarge):
		return nil, usageErrorf("%s: %w", displayName(path), err)
	case err != nil:
		return nil, fmt.Errorf("reading %s: %w", displayName(path), err)
	}
	return data, nil
}

// untilStopped gives up on Ctrl-C, which would not wake a read that waits for a
// terminal or a pipe.
func untilStopped[T any](ctx context.Context, read func() (T, error)) (none T, err error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, errors.New("stopped")
	}
}

// inputError names the file that could not be read, and shows the offending
// line.
func inputError(path string, doc *intake.Document, err error) error {
	if malformed, ok := errors.AsType[*puzzle.InputError](err); ok {
		if excerpt, ok := doc.Excerpt(malformed); ok {
			return fmt.Errorf("%s: %w\n%s", displayName(path), err, excerpt)
		}
	}
	return fmt.Errorf("%s: %w", displayName(path), err)
}

func displayName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}
