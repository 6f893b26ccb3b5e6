package process

import (
	"bytes"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// sample returns the usage so far, the living processes included.
func (t *tracer) sample() Usage {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sampleMemory()
	wall := time.Since(t.start)
	var cpu time.Duration
	for id, task := range t.tasks {
		if !task.launcher {
			cpu += processTime(id)
		}
		if wall > time.Second/4 { // too short a run to be near a wall limit
			t.usage.Queued = max(t.usage.Queued, queuedTime(id))
		}
	}
	usage := t.usage
	usage.CPU += cpu
	usage.Wall = wall
	return usage
}

// sampleMemory adds up the memory of all processes. The peak of each one alone
// is known exactly when it dies.
func (t *tracer) sampleMemory() {
	type reading struct {
		thread   int
		resident int64
	}
	processes := map[int]reading{}
	var total, largest int64
	hidden := t.shared // what may be held without being resident in any process
	// Any thread can speak for its process, unless it has exited.
	for id, task := range t.tasks {
		if _, counted := processes[task.process]; counted || task.launcher {
			continue
		}
		status := readProc(id, "status")
		task.process = int(field(status, "Tgid"))
		resident := field(status, "VmRSS") << 10
		if _, counted := processes[task.process]; !counted && resident > 0 {
			processes[task.process] = reading{id, resident}
			total += resident + (field(status, "VmSwap")+field(status, "VmPTE"))<<10
			largest = max(largest, resident)
			hidden = min(hidden, max(0, t.shared-field(status, "RssShmem")<<10))
		}
	}
	total += hidden
	// Reading a process's pages can block for as long as it goes on allocating. One
	// that passes the limit alone is not worth that.
	if len(processes) > 1 && total > t.spec.Memory && largest <= t.spec.Memory {
		for _, p := range processes {
			if share := field(readProc(p.thread, "smaps_rollup"), "Pss") << 10; share > 0 {
				total -= p.resident - share
			} else if len(readProc(p.thread, "cmdline")) == 0 {
				total -= p.resident // it has just exited
			}
		}
	}
	t.usage.PeakMemory = max(t.usage.PeakMemory, total)
}

// chargeMapping handles a task that a seccomp filter has stopped as it maps
// anonymous shared memory. Such pages can be kept while they are resident in no
// process, so the whole mapping counts for the rest of the run.
func (t *tracer) chargeMapping(id int) {
	var call, address, length uint64
	if _, err := fmt.Sscan(string(readProc(id, "syscall")), &call, &address, &length); err != nil {
		_ = unix.Kill(id, unix.SIGKILL) // it is dying already, or has hidden itself from us
		return
	}
	const beyondAnyLimit = 1 << 50
	t.shared = min(t.shared+int64(min(length, beyondAnyLimit)), beyondAnyLimit)
	t.usage.PeakMemory = max(t.usage.PeakMemory, t.shared)
}

// processTime is the processor time of a process, living or not yet reaped,
// without its children's. It is zero for the id of any later thread.
func processTime(pid int) time.Duration {
	var used unix.Timespec
	if unix.ClockGettime(int32(^pid<<3|2), &used) != nil { // the id that clock_getcpuclockid(3) makes
		return 0
	}
	return time.Duration(used.Nano())
}

// queuedTime is how long a task has been ready to run with no processor free.
func queuedTime(id int) time.Duration {
	var running, queued time.Duration
	_, _ = fmt.Sscan(string(readProc(id, "schedstat")), &running, &queued)
	return queued
}

// readProc returns nothing for a task that has gone.
func readProc(id int, name string) []byte {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", id, name))
	return text
}

// field returns the number on the line "name: 123 kB", or zero.
func field(text []byte, name string) (n int64) {
	if _, rest, ok := bytes.Cut(text, []byte("\n"+name+":")); ok {
		_, _ = fmt.Fscan(bytes.NewReader(rest), &n)
	}
	return n
}
