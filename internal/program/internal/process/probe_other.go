//go:build !linux

package process

import "os"

// A Probe looks at a running command. On this system it sees nothing.
type Probe struct{}

// Activity is unknown on this system.
func (*Probe) Activity(*os.File) Activity { return Activity{} }

// Holds cannot tell on this system, and says yes.
func (*Probe) Holds(*os.File) bool { return true }

// HasInput cannot tell on this system, and says no.
func HasInput(*os.File) bool { return false }

// AwaitInput returns at once on this system.
func AwaitInput(*os.File) {}
