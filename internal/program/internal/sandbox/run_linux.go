package sandbox

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
)

const (
	nobody       = 65534
	maxOpenFiles = 256
)

// Run runs the command of spec inside the sandbox. Its environment is spec.Env
// and a few fixed variables.
func (s *Sandbox) Run(ctx context.Context, spec process.Spec, job Job) (process.Exit, Outcome, error) {
	filter, err := process.Input(bytes.NewReader(s.filter))
	if err != nil {
		return process.Exit{}, Outcome{}, err
	}
	defer filter.Close()
	standard, steps := spec.Files[:3], 1
	if spec.OwnOutput { // bubblewrap keeps only its first three files open
		spec.Files = []*os.File{standard[0], standard[2], standard[2], standard[1]}
		spec.Argv = append([]string{"/bin/sh", "-c", `exec "$@" >&3 3>&-`, "sh"}, spec.Argv...)
		steps++
	}
	if spec, err = s.wrap(spec, job, filter); err != nil {
		return process.Exit{}, Outcome{}, err
	}

	// The scratch folder lives on for as long as we hold it open.
	var scratch atomic.Pointer[os.Root]
	spec.Launcher = &process.Launcher{Steps: steps, Started: func(pid int) error {
		root, err := os.OpenRoot(fmt.Sprintf("/proc/%d/cwd", pid))
		scratch.Store(root)
		return err
	}}
	if os.Geteuid() == 0 {
		spec.Launcher.User = nobody
	}
	if err := Share(standard); err != nil {
		return process.Exit{}, Outcome{}, err
	}
	var full bool
	exceeded := spec.Exceeded
	spec.Exceeded = func(usage process.Usage) bool {
		full = isFull(scratch.Load())
		return full || exceeded(usage)
	}

	exit, err := process.Run(ctx, spec)
	root := scratch.Load()
	if err != nil {
		if root != nil {
			root.Close()
		}
		return process.Exit{}, Outcome{}, err
	}
	return exit, Outcome{Scratch: root, Full: full || isFull(root) || exit.Signal == "SIGXFSZ"}, nil
}

// Share gives a sandboxed program the right to open its standard files again, as
// it does through /dev/stdout. They must be pipes or copies, never the host's files.
func Share(files []*os.File) error {
	if os.Geteuid() != 0 {
		return nil
	}
	for _, f := range files {
		if err := f.Chown(nobody, nobody); err != nil {
			return err
		}
	}
	return nil
}

// wrap turns a command into the bubblewrap command that runs it.
func (s *Sandbox) wrap(spec process.Spec, job Job, filter *os.File) (process.Spec, error) {
	spec.Files = slices.Clone(spec.Files)
	pass := func(f *os.File) string {
		spec.Files = append(spec.Files, f)
		return strconv.Itoa(len(spec.Files) - 1)
	}
	var copies []string
	page := int64(os.Getpagesize())
	size := job.Scratch + page // so that exactly Scratch bytes do not fill it
	for _, f := range job.Files {
		if f.Content == nil {
			copies = append(copies, "--dir", f.Path)
			continue
		}
		copies = append(copies, "--perms", "0755", "--file", pass(f.Content), f.Path)
		if within(f.Path, ScratchDir) {
			info, err := f.Content.Stat()
			if err != nil {
				return spec, err
			}
			size += info.Size() + page
		}
	}

	args := []string{
		s.bwrap, "--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent", "--new-session",
		"--uid", strconv.Itoa(nobody), "--gid", strconv.Itoa(nobody), "--cap-drop", "ALL",
		"--hostname", "sandbox", "--seccomp", pass(filter), "--clearenv",
	}
	env := []string{"PATH=" + strings.Join(s.path, ":"), "HOME=" + ScratchDir, "TMPDIR=" + ScratchDir + "/.tmp", "LANG=C.UTF-8"}
	for _, variable := range append(env, spec.Env...) {
		name, value, _ := strings.Cut(variable, "=")
		args = append(args, "--setenv", name, value)
	}
	args = append(args, "--size", strconv.FormatInt(size, 10), "--tmpfs", ScratchDir, "--dir", ScratchDir+"/.tmp")
	args = slices.Concat(args, s.mounts, s.covers(), copies, devices)
	if !slices.ContainsFunc(s.visible, func(dir string) bool { return within(dir, "/tmp") }) {
		args = append(args, "--symlink", ScratchDir+"/.tmp", "/tmp")
	}
	// Through a writable /proc a program could reset its peak memory, or write
	// into bubblewrap's process.
	args = append(args, "--proc", "/proc", "--remount-ro", "/proc", "--remount-ro", "/", "--chdir", ScratchDir, "--")

	spec.Argv, spec.Env, spec.Dir = slices.Concat(args, s.limit(spec, job), spec.Argv), []string{}, "/"
	return spec, nil
}

// devices is a smaller /dev than bubblewrap's own, which has terminals and a
// writable folder of no fixed size.
var devices = []string{
	"--dev-bind", "/dev/null", "/dev/null",
	"--dev-bind", "/dev/urandom", "/dev/urandom",
	"--symlink", "urandom", "/dev/random",
	"--symlink", "/proc/self/fd", "/dev/fd",
	"--symlink", "fd/0", "/dev/stdin",
	"--symlink", "fd/1", "/dev/stdout",
	"--symlink", "fd/2", "/dev/stderr",
	"--symlink", ScratchDir + "/.tmp", "/dev/shm",
}

// limit returns the start of a command that lowers its own resource limits, and
// then becomes the program. The kernel keeps these limits between two samples.
func (s *Sandbox) limit(spec process.Spec, job Job) []string {
	command := []string{
		s.prlimit, "--core=0",
		fmt.Sprint("--nproc=", job.Tasks+8),   // room to be seen passing the limit
		fmt.Sprint("--fsize=", 2*job.Scratch), // for sparse files: others fill the folder first
		fmt.Sprint("--nofile=", maxOpenFiles),
		fmt.Sprint("--cpu=", spec.KernelCPU()),
	}
	if spec.Stack > 0 { // the soft limit only: templates raise it, and it counts as memory anyway
		command = append(command, fmt.Sprint("--stack=", process.AllowedStack(spec.Stack), ":"))
	}
	return append(command, "--")
}

// isFull reports whether a scratch folder has no space left, or too many files.
func isFull(scratch *os.Root) bool {
	if scratch == nil {
		return false
	}
	dir, err := scratch.Open(".")
	if err != nil {
		return true // the program closed it to us, so we cannot count
	}
	defer dir.Close()
	var fs unix.Statfs_t
	return unix.Fstatfs(int(dir.Fd()), &fs) == nil && (fs.Bavail == 0 || fs.Files-fs.Ffree > maxScratchFiles)
}
