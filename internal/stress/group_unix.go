//go:build unix

package stress

import (
	"os/exec"
	"syscall"
)

// startGroup starts a command in a process group of its own, and returns a
// function that ends every process in it.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() {
		// Either fails when nothing is left to end. The second is for a program
		// that moved to another group.
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Process.Kill()
	}, nil
}
