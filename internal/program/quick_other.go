//go:build !linux

package program

import "context"

// forkServers exist only on Linux.
type forkServers struct{}

// runQuickly leaves every run to be an ordinary one.
func (*Program) runQuickly(context.Context, *Request) (result Result, done bool, err error) {
	return Result{}, false, nil
}
