package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func validateForICPC(cmd *cobra.Command, args []string, o checkOptions) error {
	const accepted, wrongAnswer = 42, 43 // any other status is the validator's failure
	report, message, err := compareFiles(cmd, args[:2], "-", args[2], o)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(args[3], "judgemessage.txt"), []byte(message), 0o666); err != nil {
		return err
	}
	if report.Accepted {
		return exitError{status: accepted}
	}
	return exitError{status: wrongAnswer}
}

func validateForTestlib(cmd *cobra.Command, args []string, o checkOptions) error {
	const wrongAnswer, presentationError, failure = 1, 2, 3
	if len(args) != 4 && len(args) != 5 {
		return exitError{failure, errors.New("--testlib takes PROBLEM INPUT OUTPUT ANSWER [REPORT]")}
	}
	report, message, err := compareFiles(cmd, args[:2], args[2], args[3], o)
	if err == nil && len(args) == 5 {
		err = os.WriteFile(args[4], []byte(message), 0o666)
	}
	if err != nil {
		return exitError{failure, err}
	}
	cmd.PrintErrln(report.Summary)
	switch {
	case report.Accepted:
		return nil
	case len(report.Troubles) > 0: // the output has not the form of an answer
		return exitError{status: presentationError}
	}
	return exitError{status: wrongAnswer}
}

// compareFiles checks a team's output for the arguments PROBLEM INPUT. A jury's
// answer that is itself wrong is an error, so that no team is blamed for it.
func compareFiles(cmd *cobra.Command, args []string, outputPath, juryPath string, o checkOptions) (report answer.Report, message string, err error) {
	p, cases, err := readCases(cmd, args, o.read)
	if err != nil {
		return report, "", err
	}
	jury, err := readFile(cmd, juryPath)
	if err != nil {
		return report, "", err
	}
	expected := answer.Expected(cases)
	if !answer.Accepted(expected, jury) {
		return report, "", fmt.Errorf("the jury's answer %s is not right. %s", juryPath, answer.Check(p, cases, expected, jury).Summary)
	}
	output, err := readTeamOutput(cmd, outputPath)
	if err != nil {
		return report, "", err
	}
	report = answer.Check(p, cases, expected, output)
	return report, report.Text(), nil
}

// readTeamOutput judges the start of an output past the size limit, since a team
// must not be able to make the validator fail.
func readTeamOutput(cmd *cobra.Command, path string) ([]byte, error) {
	source := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	return io.ReadAll(io.LimitReader(source, puzzle.MaxBytes))
}
