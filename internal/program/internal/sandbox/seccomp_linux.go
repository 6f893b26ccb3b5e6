package sandbox

import (
	"encoding/binary"
	"fmt"
	"runtime"

	"golang.org/x/sys/unix"
)

// refused lists system calls that no contest program needs.
var refused = []uint32{
	// They reach into another process, such as bubblewrap's own.
	unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PIDFD_GETFD,
	// They hold memory that belongs to no process.
	unix.SYS_MEMFD_CREATE, unix.SYS_SHMGET, unix.SYS_MSGGET, unix.SYS_SEMGET, unix.SYS_MQ_OPEN, sysMemfdSecret,
	// They open large parts of the kernel, or state that outlives the run.
	unix.SYS_IO_URING_SETUP, unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD,
	unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY,
	// They tell of what other sandboxes do with the toolchain's files.
	unix.SYS_INOTIFY_ADD_WATCH, unix.SYS_FANOTIFY_INIT,
	// A filter of the program's own could answer a call before our tracer sees it.
	unix.SYS_SECCOMP,
	// A filter cannot read its flags. The C library then uses clone.
	unix.SYS_CLONE3,
}

// ignoredControls are the commands of fcntl that succeed and do nothing, as flock
// does. Two sandboxes could signal each other by locking a file that both see.
var ignoredControls = []uint32{
	unix.F_GETLK, unix.F_SETLK, unix.F_SETLKW, unix.F_OFD_GETLK, unix.F_OFD_SETLK, unix.F_OFD_SETLKW,
	unix.F_SETLEASE, unix.F_NOTIFY,
}

const sysMemfdSecret = 447 // on every architecture below

// architectures are 64-bit and little-endian, as the filter's offsets assume.
var architectures = map[string]struct{ id, mmap uint32 }{
	"amd64":   {unix.AUDIT_ARCH_X86_64, 9},
	"arm64":   {unix.AUDIT_ARCH_AARCH64, 222},
	"riscv64": {unix.AUDIT_ARCH_RISCV64, 222},
}

// seccompFilter returns the program for bubblewrap's --seccomp. Besides the
// refused calls it forbids the ways round measurement and the empty network: a
// child that is not traced, and sockets to a virtual machine's host. It shows the
// tracer each mapping of anonymous shared memory, to be counted.
func seccompFilter() ([]byte, error) {
	arch, ok := architectures[runtime.GOARCH]
	if !ok {
		return nil, fmt.Errorf("it is not available on %s", runtime.GOARCH)
	}
	const numberAt, archAt, argumentsAt = 0, 4, 16 // in struct seccomp_data
	const x32Calls = 0x40000000

	var filter []unix.SockFilter
	load := func(offset uint32) {
		filter = append(filter, unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset})
	}
	jump := func(test uint16, value uint32, ifTrue, ifFalse uint8) {
		filter = append(filter, unix.SockFilter{Code: unix.BPF_JMP | test, K: value, Jt: ifTrue, Jf: ifFalse})
	}
	refuse := unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)}
	answerIf := func(test uint16, value, answer uint32) {
		jump(test, value, 0, 1)
		filter = append(filter, unix.SockFilter{Code: unix.BPF_RET, K: answer})
	}
	refuseIf := func(test uint16, value uint32) { answerIf(test, value, refuse.K) }
	const succeed = unix.SECCOMP_RET_ERRNO // with no error number
	refuseIfArgument := func(call uint32, test uint16, value uint32) {
		load(numberAt)
		jump(unix.BPF_JEQ, call, 0, 3)
		load(argumentsAt)
		refuseIf(test, value)
	}

	load(archAt)
	jump(unix.BPF_JEQ, arch.id, 1, 0)
	filter = append(filter, refuse)
	load(numberAt)
	refuseIf(unix.BPF_JGE, x32Calls)
	for _, call := range refused {
		refuseIf(unix.BPF_JEQ, call)
	}
	answerIf(unix.BPF_JEQ, unix.SYS_FLOCK, succeed)
	jump(unix.BPF_JEQ, unix.SYS_FCNTL, 0, uint8(1+2*len(ignoredControls)))
	load(argumentsAt + 8)
	for _, command := range ignoredControls {
		answerIf(unix.BPF_JEQ, command, succeed)
	}
	refuseIfArgument(unix.SYS_CLONE, unix.BPF_JSET, unix.CLONE_UNTRACED)
	refuseIfArgument(unix.SYS_SOCKET, unix.BPF_JGT, unix.AF_INET6)
	load(numberAt)
	jump(unix.BPF_JEQ, arch.mmap, 0, 4)
	load(argumentsAt + 3*8)
	jump(unix.BPF_JSET, unix.MAP_ANONYMOUS, 0, 2)
	answerIf(unix.BPF_JSET, unix.MAP_SHARED, unix.SECCOMP_RET_TRACE)
	filter = append(filter, unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW})
	return binary.Append(nil, binary.NativeEndian, filter)
}
