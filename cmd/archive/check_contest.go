package main

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/answer/checker"
	"github.com/contestarchive/contest-archive/internal/tester/compare"
)

// checkForICPC takes PROBLEM INPUT ANSWER FEEDBACK_DIR [ARG...].
func checkForICPC(cmd *cobra.Command, args []string, o checkOptions) (err error) {
	if o.validator, err = compare.ParseArgs(args[4:]); err != nil {
		return exitError{exitUsage, err}
	}
	result, err := checkTeamOutput(cmd, args[:2], "-", args[2], o)
	if err != nil {
		return err
	}
	if err := result.WriteFeedback(args[3]); err != nil {
		return err
	}
	return exitError{status: result.Status.ICPC()}
}

func checkForTestlib(cmd *cobra.Command, args []string, o checkOptions) error {
	if len(args) != 4 && len(args) != 5 {
		return exitError{int(checker.Failure), errors.New("--testlib takes PROBLEM INPUT OUTPUT ANSWER [REPORT [-appes]]")}
	}
	result, err := checkTeamOutput(cmd, args[:2], args[2], args[3], o)
	if err != nil {
		result = checker.Result{Status: checker.Failure, Message: err.Error()}
	}
	if len(args) == 5 {
		err = errors.Join(err, result.WriteReport(args[4], o.appes))
	}
	if err != nil {
		return exitError{int(checker.Failure), err}
	}
	summary, _, _ := strings.Cut(result.Message, "\n")
	cmd.PrintErrln(summary)
	return exitError{status: int(result.Status)}
}

// checkTeamOutput checks an output for the arguments PROBLEM INPUT.
func checkTeamOutput(cmd *cobra.Command, args []string, outputPath, answerPath string, o checkOptions) (_ checker.Result, err error) {
	test := checker.Test{AnswerPath: answerPath}
	if test.Problem, test.Cases, err = readCases(cmd, args, o.read); err != nil {
		return checker.Result{}, err
	}
	if test.Answer, err = readFile(cmd, answerPath); err != nil {
		return checker.Result{}, err
	}
	if outputPath == "-" {
		return test.Check(cmd.InOrStdin(), o.validator)
	}
	output, err := os.Open(outputPath)
	if err != nil {
		return checker.Result{}, err
	}
	defer output.Close()
	return test.Check(output, o.validator)
}

// addTestlibFlags accepts flags that a contest system passes to every testlib
// program, and leaves them out of the help.
func addTestlibFlags(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		cmd.Flags().String(name, "", "")
		cmd.Flag(name).Hidden = true
	}
}

// forTestlib adapts a command line that has --testlib, and returns the exit status
// for bad usage. testlib's -appes would be read as five short flags, and the usual
// status would tell it that the team made a presentation error.
func forTestlib(args []string) (_ []string, usageStatus int) {
	if !slices.Contains(args, "--testlib") {
		return args, exitUsage
	}
	if i := slices.IndexFunc(args, func(arg string) bool { return strings.EqualFold(arg, "-appes") }); i >= 0 {
		args[i] = "--appes"
	}
	return args, int(checker.Failure)
}
