// Package process runs a command to its end, measures it together with every
// process that it starts, and leaves none of them behind.
//
// Each system does this its own way. Linux traces the processes with ptrace,
// Windows gathers them in a job object, and the others use a process group.
// Caveats says what the present system cannot do.
package process

import (
	"context"
	"errors"
	"os"
	"time"
)

// A Spec says what to run. Sizes are in bytes, and a zero limit is not set.
type Spec struct {
	Argv  []string
	Env   []string
	Dir   string
	Files []*os.File // standard input, output and error, then any that a Launcher reads
	Stack int64
	// CPU is kept by Exceeded. The kernel is told a little more, in case we are
	// suspended or starved and cannot ask.
	CPU time.Duration

	// Memory is the total above which pages that processes share are worth the
	// time that it takes to count them only once.
	Memory int64
	// Exceeded is asked often while the command runs, and ends it by saying yes.
	Exceeded func(Usage) bool
	// Launcher, on Linux only, says that Argv is a launcher such as bubblewrap.
	Launcher *Launcher
	// OwnOutput keeps the launcher from holding standard output open, so that the
	// program can end it by closing it.
	OwnOutput bool
	// Probe, if not nil, can look at the command while it runs.
	Probe *Probe
}

// An Activity is what a command's processes and threads are doing at one moment.
type Activity struct {
	Running bool // one of them is at work, or the command has yet to start
	// Blocked is not zero if one of them waits to read from, or to write to, the pipe that
	// was asked about. It keeps its value only for as long as that one never wakes.
	Blocked uint64
	Alone   bool // there is only one, so nothing but that pipe can wake it
}

// KernelCPU is the limit on each process's time that the kernel keeps, in seconds.
func (s Spec) KernelCPU() int64 { return int64(s.CPU/time.Second) + 3 }

// A Launcher starts the real program as a descendant, and sets its
// limits, and is not measured.
type Launcher struct {
	Steps int // how many commands its descendants load before the program
	User  int // to run the launcher as; zero keeps ours
	// Started is called once the program is loaded, before its first instruction.
	Started func(pid int) error
}

// Usage is what a command and all its descendants have used.
type Usage struct {
	CPU        time.Duration
	Wall       time.Duration
	Queued     time.Duration // the part of Wall spent waiting for a free processor
	PeakMemory int64         // bytes; zero if unknown
	PeakTasks  int           // processes and threads at one time; zero if unknown
}

// An Exit is how a command ended.
type Exit struct {
	Usage
	Code   int    // -1 after a signal
	Signal string // such as "SIGSEGV"
}

// ErrNotStarted means that the program was never loaded. Its standard error
// may say why.
var ErrNotStarted = errors.New("the program did not start")

const sampleEvery = 10 * time.Millisecond

// watch calls kill when ctx ends or exceeded says yes. Neither function is
// called after stop returns.
func watch(ctx context.Context, exceeded func() bool, kill func()) (stop func()) {
	quit, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		tick := time.NewTicker(sampleEvery)
		defer tick.Stop()
		for {
			select {
			case <-quit:
				return
			case <-ctx.Done():
				kill()
				return
			case <-tick.C:
				if exceeded() {
					kill()
					return
				}
			}
		}
	}()
	return func() {
		close(quit)
		<-done
	}
}
