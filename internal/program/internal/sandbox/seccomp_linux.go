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
	// A filter cannot read its flags. The C library then uses clone.
	unix.SYS_CLONE3,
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
// child that is not traced, anonymous shared memory (which can be kept while no
// process is charged for it), and sockets to a virtual machine's host.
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
	refuseIf := func(test uint16, value uint32) {
		jump(test, value, 0, 1)
		filter = append(filter, refuse)
	}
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
	refuseIfArgument(unix.SYS_CLONE, unix.BPF_JSET, unix.CLONE_UNTRACED)
	refuseIfArgument(unix.SYS_SOCKET, unix.BPF_JGT, unix.AF_INET6)
	load(numberAt)
	jump(unix.BPF_JEQ, arch.mmap, 0, 4)
	load(argumentsAt + 3*8)
	jump(unix.BPF_JSET, unix.MAP_ANONYMOUS, 0, 2)
	refuseIf(unix.BPF_JSET, unix.MAP_SHARED)
	filter = append(filter, unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW})
	return binary.Append(nil, binary.NativeEndian, filter)
}
