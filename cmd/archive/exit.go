package main

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// The exit statuses besides 0.
const (
	exitFailure = 1 // a wrong answer, or any other failure
	exitUsage   = 2 // malformed input or usage
)

// An exitError chooses the exit status. Without err it prints nothing, for a
// command that has already said what it had to.
type exitError struct {
	status int
	err    error
}

func (e exitError) Error() string {
	if e.err == nil {
		return ""
	}
	return e.err.Error()
}

func (e exitError) Unwrap() error { return e.err }

func usageErrorf(format string, args ...any) error {
	return exitError{exitUsage, fmt.Errorf(format, args...)}
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.status
	}
	if _, ok := errors.AsType[*puzzle.InputError](err); ok {
		return exitUsage
	}
	if refusal, ok := errors.AsType[*api.Problem](err); ok {
		if refusal.Status == http.StatusBadRequest || refusal.Status == http.StatusRequestEntityTooLarge {
			return exitUsage
		}
	}
	if kind := errs.KindOf(err); kind == errs.Invalid || kind == errs.TooLarge {
		return exitUsage
	}
	return exitFailure
}
