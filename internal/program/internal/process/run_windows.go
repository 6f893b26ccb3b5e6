package process

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Run runs a command in a job object, which its children inherit, and kills it
// if ctx ends.
//
// The program joins the job just after it starts: package os cannot do both at
// once. A child that it starts in that instant is missed.
func Run(ctx context.Context, spec Spec) (Exit, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return Exit{}, err
	}
	defer windows.CloseHandle(job)
	start := time.Now()
	// Ctrl-C must reach only us, or the program's death would pass for a crash.
	p, err := os.StartProcess(spec.Argv[0], spec.Argv, &os.ProcAttr{
		Dir: spec.Dir, Env: spec.Env, Files: spec.Files,
		Sys: &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP},
	})
	if err != nil {
		return Exit{}, errors.Join(ErrNotStarted, err)
	}
	// This fails for a program that has already finished.
	_ = p.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	kill := func() {
		_ = windows.TerminateJobObject(job, 1)
		_ = p.Kill()
	}
	stop := watch(ctx, func() bool { return spec.Exceeded(jobUsage(job, start)) }, kill)
	state, err := p.Wait()
	stop()
	kill()
	if err != nil {
		return Exit{}, err
	}
	exit := Exit{Usage: jobUsage(job, start), Code: state.ExitCode()}
	exit.CPU = max(exit.CPU, state.UserTime()+state.SystemTime())
	if name, ok := exceptions[windows.NTStatus(exit.Code)]; ok {
		exit.Code, exit.Signal = -1, name
	}
	return exit, nil
}

// exceptions names the crashes that Windows reports as exit codes.
var exceptions = map[windows.NTStatus]string{
	windows.STATUS_ACCESS_VIOLATION:       "access violation",
	windows.STATUS_STACK_OVERFLOW:         "stack overflow",
	windows.STATUS_INTEGER_DIVIDE_BY_ZERO: "division by zero",
	windows.STATUS_ILLEGAL_INSTRUCTION:    "illegal instruction",
}

// jobUsage leaves at zero what Windows does not tell.
func jobUsage(job windows.Handle, start time.Time) Usage {
	var times struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel int64 // in units of 100 ns
		_            [2]int64
		_            [4]uint32
	}
	var memory windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	_ = windows.QueryInformationJobObject(job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&times)), uint32(unsafe.Sizeof(times)), nil)
	_ = windows.QueryInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&memory)), uint32(unsafe.Sizeof(memory)), nil)
	return Usage{
		CPU:        time.Duration(times.user+times.kernel) * 100,
		Wall:       time.Since(start),
		PeakMemory: int64(memory.PeakJobMemoryUsed),
	}
}

// Caveats says in sentences what this system cannot measure or limit.
func Caveats(int64) []string {
	return []string{"On Windows the stack keeps the size that the compiler gave it, " +
		"and memory counts what the program reserved, not only what it used."}
}
