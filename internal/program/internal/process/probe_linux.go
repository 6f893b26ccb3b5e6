package process

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// A Probe looks at a running command through /proc, without stopping it. Where
// ptrace is not allowed it sees nothing.
type Probe struct{ tracer atomic.Pointer[tracer] }

// tasks returns the ids of the program's processes and threads.
func (p *Probe) tasks() (ids []int) {
	t := p.tracer.Load()
	if t == nil {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for id, task := range t.tasks {
		if !task.launcher {
			ids = append(ids, id)
		}
	}
	return ids
}

// Activity tells whether the command is at work, or waits for a pipe.
func (p *Probe) Activity(pipe *os.File) Activity {
	ids := p.tasks()
	info, err := pipe.Stat()
	if err != nil || len(ids) == 0 {
		return Activity{Running: canTrace()}
	}
	activity := Activity{Alone: len(ids) == 1}
	for _, id := range ids {
		status := readProc(id, "status")
		if !bytes.Contains(status, []byte("\nState:\tS")) && !bytes.Contains(status, []byte("\nState:\tZ")) {
			return Activity{Running: true}
		}
		if waitsFor(id, info) {
			activity.Blocked += uint64(id)<<32 + uint64(field(status, "voluntary_ctxt_switches"))
		}
	}
	return activity
}

// waitsFor reads which system call a sleeping task is in.
func waitsFor(id int, pipe os.FileInfo) bool {
	var call int
	var fd, second, third, timeout uint64
	if _, err := fmt.Sscan(string(readProc(id, "syscall")), &call, &fd, &second, &third, &timeout); err != nil {
		return false
	}
	switch stat, _ := pipe.Sys().(*syscall.Stat_t); call {
	case unix.SYS_READ, unix.SYS_READV, unix.SYS_WRITE, unix.SYS_WRITEV:
		return isFile(fmt.Sprintf("/proc/%d/fd/%d", id, fd), pipe)
	case unix.SYS_EPOLL_PWAIT: // as Node waits
		return int32(timeout) < 0 && bytes.Contains(readProc(id, fmt.Sprint("fdinfo/", fd)), fmt.Appendf(nil, " ino:%x ", stat.Ino))
	}
	return false
}

// Holds reports whether the command still has a pipe open.
func (p *Probe) Holds(pipe *os.File) bool {
	info, err := pipe.Stat()
	return err == nil && slices.ContainsFunc(p.tasks(), func(id int) bool {
		open, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", id))
		return slices.ContainsFunc(open, func(path string) bool { return isFile(path, info) })
	})
}

func isFile(path string, file os.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, file)
}

// HasInput reports whether reading a pipe would return at once.
func HasInput(pipe *os.File) (yes bool) {
	if conn, err := pipe.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { yes = readable(fd) })
	}
	return yes
}

// AwaitInput waits until HasInput, and reads nothing.
func AwaitInput(pipe *os.File) {
	if conn, err := pipe.SyscallConn(); err == nil {
		_ = conn.Read(readable) // the read that follows reports any error
	}
}

func readable(fd uintptr) bool {
	n, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
	return n != 0
}
