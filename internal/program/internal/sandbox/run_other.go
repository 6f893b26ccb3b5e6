//go:build !linux

package sandbox

import (
	"context"
	"errors"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
)

var errNotLinux = errors.New("it needs Linux and bubblewrap")

// New fails: there is a sandbox only on Linux.
func New(_, _ []string) (*Sandbox, error) { return nil, errNotLinux }

// Run fails: there is a sandbox only on Linux.
func (*Sandbox) Run(context.Context, process.Spec, Job) (process.Exit, Outcome, error) {
	return process.Exit{}, Outcome{}, errNotLinux
}
