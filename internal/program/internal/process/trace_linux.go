package process

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A tracer follows a launcher and all its descendants. They stop only when they
// fork, load a program, get a signal or die, so they run at full speed.
//
// The kernel tells a tracer of each death before it tells the parent. So the
// exit status, time and memory come from the kernel itself, through nothing
// that the program could alter, and a child that nobody waits for still counts.
type tracer struct {
	spec Spec
	root int // our child, the launcher

	mu      sync.Mutex
	tasks   map[int]*task // by thread id; a task is not reaped while it is here
	steps   int           // commands that the launcher's descendants have loaded
	program int           // the task that loaded the program
	start   time.Time
	ending  bool
	status  syscall.WaitStatus // the program's
	usage   Usage              // its CPU counts only the processes that have died
	shared  int64              // bytes of anonymous shared memory that it has asked for
	err     error
	done    chan struct{} // closed when no task is left

	// A fork server's child has a tracer of its own, to which the server's passes events.
	serving  bool
	child    *tracer
	forked   bool // the program has started a process
	orphaned bool // it was killed with its server
}

// A task is a process or a thread.
type task struct {
	launcher bool // it was there before the program
	process  int  // its process id, once a sample has read it
}

const traceOptions = unix.PTRACE_O_TRACEFORK | unix.PTRACE_O_TRACEVFORK | unix.PTRACE_O_TRACECLONE |
	unix.PTRACE_O_TRACEEXEC | unix.PTRACE_O_TRACESECCOMP | unix.PTRACE_O_EXITKILL // the last kills them all if we die

// ownTasks makes a wait see only the tasks that this thread traces. WNOTHREAD
// leaves out other runs. WCLONE leaves out ordinary children, which another
// goroutine may have started from this thread; it does not apply to traced ones.
const ownTasks = unix.WCLONE | unix.WNOTHREAD

func newTracer(spec Spec, root int) *tracer {
	return &tracer{spec: spec, root: root, tasks: map[int]*task{}, start: time.Now(), done: make(chan struct{})}
}

// follow handles events until no task is left.
func (t *tracer) follow() {
	defer close(t.done)
	for {
		id, err := nextEvent()
		if errors.Is(err, unix.EINTR) {
			continue
		} else if err != nil {
			return
		}
		t.mu.Lock()
		if t.serving && t.tasks[id] == nil {
			t.handleForked(id)
		} else {
			t.handle(id)
		}
		t.mu.Unlock()
	}
}

// nextEvent waits until a task stops or dies, and leaves it unreaped.
func nextEvent() (id int, err error) {
	var info unix.Siginfo
	err = unix.Waitid(unix.P_ALL, 0, &info, unix.WEXITED|unix.WNOWAIT|ownTasks, nil)
	type childInfo struct {
		_   [3]int32
		_   [0]uintptr
		pid int32
	}
	return int((*childInfo)(unsafe.Pointer(&info)).pid), err
}

func (t *tracer) handle(id int) {
	cpu := processTime(id) // it is gone once the task is reaped
	var status syscall.WaitStatus
	var rusage syscall.Rusage
	if got, _ := syscall.Wait4(id, &status, unix.WNOHANG|ownTasks, &rusage); got != id {
		return
	}
	if status.Stopped() {
		t.stopped(id, status)
		return
	}
	if task := t.tasks[id]; task != nil && !task.launcher {
		t.usage.CPU += cpu
		t.usage.PeakMemory = max(t.usage.PeakMemory, int64(rusage.Maxrss)<<10) //nolint:unconvert // 32 bits on some systems
	}
	delete(t.tasks, id)
	if id == t.root && t.program != 0 && t.spec.Launcher != nil && status.Signaled() {
		// Neither we nor the program did this, and it may be why the program died.
		t.err = fmt.Errorf("%s was ended from outside (%v)", t.spec.Argv[0], status.Signal())
		t.end()
	}
	if id == t.program && t.usage.Wall == 0 {
		t.status, t.usage.Wall = status, time.Since(t.start)
		t.end()
	}
}

func (t *tracer) stopped(id int, status syscall.WaitStatus) {
	signal := status.StopSignal()
	if t.tasks[id] == nil {
		t.tasks[id] = &task{launcher: t.program == 0}
		if id == t.root && t.program == 0 {
			signal = 0
			t.fail(os.NewSyscallError("ptrace", unix.PtraceSetOptions(id, traceOptions)))
		}
		t.countTasks()
		if t.ending {
			_ = unix.Kill(id, unix.SIGKILL)
		}
	}
	switch {
	case status.TrapCause() == unix.PTRACE_EVENT_EXEC:
		signal = 0
		t.loaded(id)
	case status.TrapCause() == unix.PTRACE_EVENT_SECCOMP:
		signal = 0
		t.chargeMapping(id)
	case status.TrapCause() == unix.PTRACE_EVENT_FORK, status.TrapCause() == unix.PTRACE_EVENT_VFORK:
		signal, t.forked = 0, true
	case status.TrapCause() > 0, // as after a fork, the new task reports by itself, with SIGSTOP
		signal == unix.SIGSTOP, signal == unix.SIGTSTP, signal == unix.SIGTTIN, signal == unix.SIGTTOU:
		signal = 0
	}
	_ = unix.PtraceCont(id, int(signal)) // fails if the task was killed meanwhile
}

// loaded handles a successful exec.
func (t *tracer) loaded(id int) {
	// A thread that calls exec takes the id of its process, and gives up its own.
	if former, err := unix.PtraceGetEventMsg(id); err == nil && int(former) != id {
		delete(t.tasks, int(former))
	}
	if t.program != 0 || id == t.root || t.ending {
		return
	}
	if t.steps++; t.spec.Launcher != nil && t.steps <= t.spec.Launcher.Steps {
		return
	}
	t.program, t.start, t.tasks[id].launcher = id, time.Now(), false
	t.countTasks()
	// If memory runs out between two samples, the kernel ends the program and not us.
	_ = os.WriteFile(fmt.Sprintf("/proc/%d/oom_score_adj", id), []byte("1000"), 0)
	if t.spec.Launcher != nil {
		t.fail(t.spec.Launcher.Started(id))
	}
}

func (t *tracer) countTasks() {
	n := 0
	for _, task := range t.tasks {
		if !task.launcher {
			n++
		}
	}
	t.usage.PeakTasks = max(t.usage.PeakTasks, n)
}

func (t *tracer) fail(err error) {
	if err != nil && !t.ending {
		t.err = err
		t.end()
	}
}

func (t *tracer) kill() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.end()
}

// end kills the program's tasks, now and as they appear. A launcher that has
// started the program is left to reap it and exit.
func (t *tracer) end() {
	t.ending = true
	if t.child != nil {
		t.child.orphan()
	}
	for id, task := range t.tasks {
		if !task.launcher || t.program == 0 {
			_ = unix.Kill(id, unix.SIGKILL)
		}
	}
}
