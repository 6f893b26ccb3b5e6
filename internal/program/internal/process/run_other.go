//go:build unix && !linux

package process

import "context"

// Run runs a command, and kills it if ctx ends.
func Run(ctx context.Context, spec Spec) (Exit, error) { return runGroup(ctx, spec) }

// Caveats says in sentences what this system cannot measure or limit.
func Caveats(stack int64) []string { return append(stackCaveats(stack), groupCaveat) }
