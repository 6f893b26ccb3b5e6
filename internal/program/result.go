package program

import (
	"cmp"
	"fmt"
	"time"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
	"github.com/contestarchive/contest-archive/internal/text/wording"
)

// Limits bound one run, with all the processes that it starts. Sizes are in
// bytes. A zero field takes its default.
type Limits struct {
	CPU       time.Duration // processor time; 10 s
	Wall      time.Duration // not counting waits for a free processor; twice CPU and 2 s more
	Memory    int64         // also the size of the stack; 2 GiB
	Output    int64         // standard output; 8 MiB
	Processes int           // with threads, in the sandbox only; 64
	Files     int64         // written in the scratch folder, in the sandbox only; 16 MiB
}

func (l Limits) withDefaults() Limits {
	l.CPU = cmp.Or(l.CPU, 10*time.Second)
	l.Wall = cmp.Or(l.Wall, 2*l.CPU+2*time.Second)
	l.Memory = cmp.Or(l.Memory, 2<<30)
	l.Output = cmp.Or(l.Output, 8<<20)
	l.Processes = cmp.Or(l.Processes, 64)
	l.Files = cmp.Or(l.Files, 16<<20)
	return l
}

// A Status says how a run ended.
type Status string

// The statuses. The last two occur only in the sandbox.
const (
	Exited       Status = "exited" // by itself, with any exit code
	Signalled    Status = "signalled"
	Stopped      Status = "stopped" // by us, in an interaction whose outcome was known
	TimeLimit    Status = "time-limit"
	WallLimit    Status = "wall-limit" // it slept or waited
	MemoryLimit  Status = "memory-limit"
	OutputLimit  Status = "output-limit"
	FileLimit    Status = "file-limit"
	ProcessLimit Status = "process-limit"
)

// A Result is what a program did in one run.
type Result struct {
	Status   Status
	Detail   string // the status in words, such as "exit status 1" or "SIGSEGV (invalid memory access)"
	ExitCode int    // -1 after a signal
	Signal   string // such as "SIGSEGV", if Signalled

	CPU        time.Duration
	Wall       time.Duration
	PeakMemory int64 // bytes; zero if this system could not tell

	Stdout []byte            // at most Limits.Output; nil if Request.Stdout took it
	Stderr string            // its start and end, with the cut marked; valid UTF-8
	Files  map[string][]byte // those of Request.Collect that it wrote

	Coverage Coverage // nil unless the program is one of [Program.WithCoverage], and saved it
}

// OK reports whether the program exited with status 0 within its limits.
func (r Result) OK() bool { return r.Status == Exited && r.ExitCode == 0 }

// maxWallFactor ends a run even if it only ever waits for a processor.
const maxWallFactor = 20

// passed returns the limit that usage is over, if any.
func (l Limits) passed(usage process.Usage, sandboxed bool) Status {
	switch {
	case sandboxed && usage.PeakTasks > l.Processes:
		return ProcessLimit
	case usage.PeakMemory > l.Memory:
		return MemoryLimit
	case usage.CPU > l.CPU:
		return TimeLimit
	case usage.Wall-usage.Queued > l.Wall, usage.Wall > maxWallFactor*l.Wall:
		return WallLimit
	}
	return ""
}

var signalMeanings = map[string]string{
	"SIGSEGV": "invalid memory access",
	"SIGBUS":  "invalid memory access",
	"SIGFPE":  "arithmetic error, such as a division by zero",
	"SIGABRT": "aborted, as by a failed assertion or an uncaught exception",
	"SIGILL":  "illegal instruction, as when a function does not return its value",
	"SIGTRAP": "trap, as when a function does not return its value",
	"SIGKILL": "killed",
}

// setStatus sets Status, and the fields that follow from it.
func (r *Result) setStatus(status Status, l Limits) {
	r.Status = status
	if status != Signalled {
		r.Signal = ""
	}
	switch status {
	case Exited:
		r.Detail = fmt.Sprint("exit status ", r.ExitCode)
	case Signalled:
		r.Detail = r.Signal
		if meaning, ok := signalMeanings[r.Signal]; ok {
			r.Detail += " (" + meaning + ")"
		}
	case Stopped:
		r.Detail = "stopped before its end"
	case TimeLimit:
		r.Detail = fmt.Sprintf("more than %v of processor time", l.CPU)
	case WallLimit:
		r.Detail = fmt.Sprint("still running after ", l.Wall)
	case MemoryLimit:
		r.Detail = fmt.Sprintf("more than %s of memory", wording.Size(l.Memory))
	case OutputLimit:
		r.Detail = fmt.Sprintf("more than %s of output", wording.Size(l.Output))
	case FileLimit:
		r.Detail = fmt.Sprintf("more than %s of files, or too many", wording.Size(l.Files))
	case ProcessLimit:
		r.Detail = fmt.Sprintf("more than %d processes and threads", l.Processes)
	}
}
