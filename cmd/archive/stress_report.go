package main

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/stress"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// explainFailure shows a failing input, and both answers to it.
func explainFailure(p puzzle.Problem, f stress.Failure) string {
	report := answer.Check(p, f.Cases, answer.Expected(f.Cases), f.Output)
	text := report.Summary + "\n" + troubleLines(report)
	if f.Outcome != stress.WrongAnswer {
		text = fmt.Sprintf("%s%s: %s.\n", strings.ToUpper(string(f.Outcome[:1])), f.Outcome[1:], f.Detail)
	}
	text += fmt.Sprintf("\nThe input:\n%s%s", puzzle.Input(f.Cases...), sideBySide(report, true))
	if complaint := strings.TrimSpace(strings.Map(printable, string(f.Errors))); f.Outcome == stress.Crash && complaint != "" {
		text += "\nIts standard error:\n" + complaint + "\n"
	}
	return text
}

// printable drops the characters that could steer a terminal.
func printable(c rune) rune {
	if unicode.IsControl(c) && c != '\n' && c != '\t' {
		return -1
	}
	return c
}
