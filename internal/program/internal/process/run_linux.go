package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"syscall"
)

// Run runs a command, and kills it if ctx ends.
func Run(ctx context.Context, spec Spec) (Exit, error) {
	if spec.Launcher == nil && !canTrace() {
		return runGroup(ctx, spec)
	}
	return runTraced(ctx, spec)
}

// Caveats says in sentences what this system cannot measure or limit.
func Caveats(stack int64) []string {
	if !canTrace() {
		return append(stackCaveats(stack), groupCaveat+" The cause is that ptrace is not allowed.")
	}
	return stackCaveats(stack)
}

// canTrace is false under a debugger, and in some containers and emulators.
var canTrace = sync.OnceValue(func() bool {
	_, err := runTraced(context.Background(), Spec{
		Argv:     []string{"/bin/sh", "-c", ":"},
		Exceeded: func(Usage) bool { return false },
	})
	return !errors.Is(err, syscall.EPERM) && !errors.Is(err, syscall.EACCES) && !errors.Is(err, syscall.ENOSYS)
})

// shellLauncher starts its arguments in a child, and keeps its own remarks,
// such as "Segmentation fault", out of the child's standard error.
const shellLauncher = `exec 3>&2 2>/dev/null; (exec "$@" 2>&3 3>&-); exit`

// backgroundLauncher is the same, but closes its own standard output.
const backgroundLauncher = `exec 3>&2 2>/dev/null 4<&0; (exec "$@" <&4 2>&3 3>&- 4<&-) & exec >&-; wait`

// runTraced starts the program through a launcher: the given one, or a shell.
// Our own child would not do, for two reasons. Its peak memory (ru_maxrss)
// starts from ours, while a grandchild's starts from the small launcher's. And
// the stack limit must be set before the program is loaded, for which Go has
// no hook.
func runTraced(ctx context.Context, spec Spec) (Exit, error) {
	// The kernel takes ptrace requests only from the thread that started the child.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	argv := spec.Argv
	sys := &syscall.SysProcAttr{Ptrace: true, Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if spec.Launcher == nil {
		script := shellLauncher
		if spec.OwnOutput {
			script = backgroundLauncher
		}
		argv = append([]string{"/bin/sh", "-c", shellLimits(spec) + script, "sh"}, argv...)
	} else if id := uint32(spec.Launcher.User); id != 0 {
		sys.Credential = &syscall.Credential{Uid: id, Gid: id}
	}
	child, err := os.StartProcess(argv[0], argv, &os.ProcAttr{Dir: spec.Dir, Env: spec.Env, Files: spec.Files, Sys: sys})
	if err != nil {
		return Exit{}, fmt.Errorf("starting a traced process: %w", err)
	}
	defer child.Release() //nolint:errcheck // the tracer has reaped it

	t := newTracer(spec, child.Pid)
	if spec.Probe != nil {
		spec.Probe.tracer.Store(t)
	}
	stop := watch(ctx, func() bool { return spec.Exceeded(t.sample()) }, t.kill)
	t.follow()
	stop()
	switch {
	case t.err != nil:
		return Exit{}, t.err
	case t.program == 0:
		return Exit{}, ErrNotStarted
	}
	return exitOf(t.status, t.usage), nil
}
