package main

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/client"
	"github.com/contestarchive/contest-archive/internal/stress"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// explainFailure shows a failing input, and both answers to it.
func explainFailure(p puzzle.Problem, f stress.Failure) string {
	report := answer.Check(p, f.Cases, answer.Expected(f.Cases), f.Output)
	text := report.Headline()
	if f.Outcome != stress.WrongAnswer {
		text = fmt.Sprintf("%s%s: %s.\n", strings.ToUpper(string(f.Outcome[:1])), f.Outcome[1:], f.Detail)
	}
	text += fmt.Sprintf("\nThe input:\n%s%s", puzzle.Input(f.Cases...), report.SideBySide(true))
	if complaint := strings.TrimSpace(strings.Map(printable, string(f.Errors))); f.Outcome == stress.Crash && complaint != "" {
		text += "\nIts standard error:\n" + complaint + "\n"
	}
	return text
}

// uploadFailure stores a failure on a server, and prints its link.
func uploadFailure(ctx context.Context, cmd *cobra.Command, server *client.Client, p puzzle.Problem, f stress.Failure) error {
	u := archive.Upload{Problem: p.Describe().Slug, Name: "stress: " + string(f.Outcome), Input: puzzle.Input(f.Cases...), Note: f.Detail}
	// A program may print the right answers and then crash or hang, and the
	// server would count that as solved.
	if f.Outcome == stress.WrongAnswer {
		u.Answer = append([]byte{}, f.Output...) // an empty output is still an output
	}
	stored, err := server.Submit(ctx, u)
	if err != nil {
		return fmt.Errorf("the failing input was not uploaded: %w", err)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "\n%s\n", server.URL(stored))
	return err
}

// printable drops the characters that could steer a terminal.
func printable(c rune) rune {
	if unicode.IsControl(c) && c != '\n' && c != '\t' {
		return -1
	}
	return c
}
