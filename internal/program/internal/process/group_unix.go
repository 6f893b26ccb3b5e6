//go:build unix

package process

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/sys/unix"
)

// runGroup runs a command in a process group of its own. It learns the
// processor time and memory only when the command has ended.
func runGroup(ctx context.Context, spec Spec) (Exit, error) {
	start := time.Now()
	p, err := os.StartProcess("/bin/sh", append([]string{"sh", "-c", shellLimits(spec) + `exec "$@"`, "sh"}, spec.Argv...),
		&os.ProcAttr{Dir: spec.Dir, Env: spec.Env, Files: spec.Files, Sys: &syscall.SysProcAttr{Setpgid: true}})
	if err != nil {
		return Exit{}, err
	}
	kill := func() {
		// Either fails when nothing is left to end. The second is for a program
		// that moved to another group.
		_ = syscall.Kill(-p.Pid, syscall.SIGKILL)
		_ = p.Kill()
	}
	stop := watch(ctx, func() bool { return spec.Exceeded(Usage{Wall: time.Since(start)}) }, kill)
	state, err := p.Wait()
	stop()
	kill()
	if err != nil {
		return Exit{}, err
	}
	usage := Usage{CPU: state.UserTime() + state.SystemTime(), Wall: time.Since(start)}
	// A child's peak can start from its parent's, so only a greater one is its own.
	var own syscall.Rusage
	if child, ok := state.SysUsage().(*syscall.Rusage); ok && syscall.Getrusage(syscall.RUSAGE_SELF, &own) == nil {
		if runtime.GOOS == "darwin" {
			usage.PeakMemory = int64(child.Maxrss) //nolint:unconvert // 32 bits on some systems
		} else if child.Maxrss > own.Maxrss {
			usage.PeakMemory = int64(child.Maxrss) << 10 //nolint:unconvert // as above
		}
	}
	status, _ := state.Sys().(syscall.WaitStatus)
	return exitOf(status, usage), nil
}

// shellLimits is the start of a script that sets the stack and the processor time,
// and forbids core files.
func shellLimits(spec Spec) string {
	script := "ulimit -c 0; "
	if spec.Stack > 0 {
		script += fmt.Sprintf("ulimit -S -s %d 2>/dev/null; ", AllowedStack(spec.Stack)>>10)
	}
	if spec.CPU > 0 {
		script += fmt.Sprintf("ulimit -t %d 2>/dev/null; ", spec.KernelCPU())
	}
	return script
}

const groupCaveat = "On this system processor time and memory are checked only when the program ends, " +
	"and a small program's memory may not be measured."

func exitOf(status syscall.WaitStatus, usage Usage) Exit {
	exit := Exit{Usage: usage, Code: status.ExitStatus()}
	if status.Signaled() {
		if exit.Signal = unix.SignalName(status.Signal()); exit.Signal == "" {
			exit.Signal = fmt.Sprint("signal ", int(status.Signal()))
		}
	}
	return exit
}

// AllowedStack lowers a stack size to the hard limit that we were started with.
func AllowedStack(stack int64) int64 {
	var limit unix.Rlimit
	_ = unix.Getrlimit(unix.RLIMIT_STACK, &limit)       // fails only for an unknown resource
	return int64(min(uint64(stack), uint64(limit.Max))) //nolint:unconvert // signed on some systems
}

func stackCaveats(stack int64) []string {
	if allowed := AllowedStack(stack); allowed < stack {
		return []string{fmt.Sprintf("This system allows a stack of only %s, less than the memory limit.", humanize.IBytes(uint64(allowed)))}
	}
	return nil
}
