package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/contestarchive/contest-archive/internal/text/charset"
)

// readPassword asks twice at a terminal, and otherwise reads a line. A password
// is never an argument, which other users of the machine could see.
func readPassword(cmd *cobra.Command, name string) (string, error) {
	terminal, ok := cmd.InOrStdin().(*os.File)
	if !ok || !term.IsTerminal(int(terminal.Fd())) {
		return readPasswordLine(cmd.InOrStdin())
	}
	password, err := askUnseen(cmd, int(terminal.Fd()), "Password for "+name+": ")
	if err != nil {
		return "", err
	}
	again, err := askUnseen(cmd, int(terminal.Fd()), "Again: ")
	if err == nil && again != password {
		err = usageErrorf("the two passwords differ")
	}
	return password, err
}

// readPasswordLine takes a file as Windows saves it too: with a byte order
// mark, in UTF-16, or with CRLF.
func readPasswordLine(r io.Reader) (string, error) {
	line, err := bufio.NewReader(charset.NewReader(io.LimitReader(r, 4096))).ReadString('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	if line = strings.TrimRight(line, "\r\n"); line == "" {
		return "", usageErrorf("there is no password: give it as the first line of standard input, or run this at a terminal")
	}
	return line, nil
}

// askUnseen reads a line without showing it. Ctrl-C leaves the terminal as it was.
func askUnseen(cmd *cobra.Command, terminal int, prompt string) (string, error) {
	before, err := term.GetState(terminal)
	if err != nil {
		return "", err
	}
	cmd.PrintErr(prompt)
	defer cmd.PrintErrln()
	line, err := untilStopped(cmd.Context(), func() ([]byte, error) { return term.ReadPassword(terminal) })
	if cmd.Context().Err() != nil {
		return "", exitError{exitFailure, term.Restore(terminal, before)}
	}
	return string(line), err
}
