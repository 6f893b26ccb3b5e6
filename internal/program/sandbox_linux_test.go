package program

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// openFolder returns a folder that every user may enter, so that only the
// sandbox keeps a program out of it.
func openFolder(t *testing.T) string {
	dir := t.TempDir()
	check(t, errors.Join(os.Chmod(filepath.Dir(dir), 0o755), os.Chmod(dir, 0o777)))
	return dir
}

func listen(t *testing.T, network, address string) net.Addr {
	l, err := net.Listen(network, address)
	check(t, err)
	t.Cleanup(func() { l.Close() })
	return l.Addr()
}

// Each thing is also done outside the sandbox, to show that the try is a real one.
func TestSandboxGuards(t *testing.T) {
	outside, toolchain := openFolder(t), openFolder(t)
	in := func(name string) string { return filepath.Join(toolchain, name) }
	for _, name := range []string{"header.h", "archive.db", "answers/1.ans", "closed/archive.db", "cache/entry"} {
		write(t, in(name), "text", 0o666)
	}
	check(t, os.Chmod(in("closed"), 0o700))
	check(t, os.Symlink(in("archive.db"), filepath.Join(outside, "link.db")))
	self, err := os.Executable()
	check(t, err)
	installed := write(t, in("bin/"+filepath.Base(self)), "a copy of our binary", 0o755)
	_, port, _ := net.SplitHostPort(listen(t, "tcp", "127.0.0.1:0").String())

	locked, err := os.Open(write(t, in("locked"), "", 0o666))
	check(t, err)
	defer locked.Close()
	check(t, syscall.Flock(int(locked.Fd()), syscall.LOCK_EX))
	check(t, syscall.FcntlFlock(locked.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_RDLCK}))

	plain := buildTestdata(t, newRunner(t, Options{}, ""), "guards.c")
	boxed := buildTestdata(t, newRunner(t, Options{
		Sandbox: true, CacheDir: in("cache"),
		Hide: []string{filepath.Join(outside, "link.db"), in("answers"), in("closed/archive.db"), in("absent")},
	}, "toolchains: ["+toolchain+"]"), "guards.c")
	write(t, in("archive.db-wal"), "made after the start", 0o666)

	wantOutput(t, mustRun(t, boxed, Request{Args: []string{"read", in("header.h")}}), "allowed")
	for _, args := range [][]string{
		{"tcp", port},
		{"unix", listen(t, "unix", filepath.Join(outside, "s")).String()},
		{"unix", listen(t, "unix", fmt.Sprint("@archive-test-", os.Getpid())).String()},
		{"netlink"},
		{"read", write(t, filepath.Join(outside, "attempt.cpp"), "text", 0o666)},
		{"read", self},
		{"read", installed},
		{"read", in("archive.db")},
		{"read", in("archive.db-wal")},
		{"read", in("answers/1.ans")},
		{"read", in("closed/archive.db")},
		{"read", in("cache/entry")},
		{"write", in("header.h")},
		{"write", in("new")},
		{"write", in("cache/new")},
		{"write", filepath.Join(outside, "new")},
		{"write", "/proc/self/clear_refs"}, // would reset the peak memory
		{"signal", strconv.Itoa(os.Getpid())},
		{"namespace"},
		{"see-lock", locked.Name()},
		{"memfd"},
		{"watch", in("header.h")},
		{"process-memory"},
		{"untraced-child"},
	} {
		t.Run(args[0]+" "+filepath.Base(args[len(args)-1]), func(t *testing.T) {
			wantOutput(t, mustRun(t, boxed, Request{Args: args}), "refused")
			wantOutput(t, mustRun(t, plain, Request{Args: args}), "allowed")
		})
	}
	for _, path := range []string{"/program/program", "/program/new", "/new", "/dev/new", "/proc/1/mem"} {
		wantOutput(t, mustRun(t, boxed, Request{Args: []string{"write", path}}), "refused")
	}
}

func TestSandboxStartsClean(t *testing.T) {
	t.Setenv("ARCHIVE_TOKEN", "secret")
	// Like a file that we inherited, this one stays open across exec.
	inherited, err := syscall.Open(write(t, filepath.Join(t.TempDir(), "log"), "", 0o644), syscall.O_RDWR, 0)
	check(t, err)
	defer syscall.Close(inherited)
	r := newRunner(t, Options{Sandbox: true}, "")
	for script, want := range map[string]string{
		`cat /proc/[0-9]*/environ 2>/dev/null | grep -ac secret; :`: "0\n",
		`id -u; id -g`:                  "65534\n65534\n",
		`grep CapEff /proc/self/status`: "CapEff:\t0000000000000000\n",
		`echo /proc/[0-9]*`:             "/proc/1 /proc/2\n",
		`ls /proc/self/fd`:              "0\n1\n2\n3\n", // the last is that of ls itself
		`ls; ls /tmp/; touch a /tmp/b`:  "",
	} {
		for range 2 { // the second run finds nothing of the first
			wantOutput(t, mustRun(t, shell(t, r, script), Request{}), want)
		}
	}
}

func TestSandboxLimits(t *testing.T) {
	r := newRunner(t, Options{Sandbox: true}, "")
	limits := Limits{Files: 1 << 20, Processes: 10}
	for script, want := range map[string]Status{
		`head -c 1048576 /dev/urandom >a`:                                        Exited,
		`head -c 2000000 /dev/urandom >a`:                                        FileLimit,
		`for f in a /tmp/b /dev/shm/c; do head -c 500000 /dev/urandom >$f; done`: FileLimit,
		`for i in $(seq 5000); do : >$i; done`:                                   FileLimit,
		`for i in $(seq 5); do sleep 30 & done`:                                  Exited,
		`for i in $(seq 40); do sleep 30 & done; wait`:                           ProcessLimit,
	} {
		t.Run(script, func(t *testing.T) { wantStatus(t, mustRun(t, shell(t, r, script), Request{Limits: limits}), want) })
	}
}

func TestSandboxCountsSharedMemory(t *testing.T) {
	p := buildTestdata(t, newRunner(t, Options{Sandbox: true}, ""), "behave.c")
	for mb, want := range map[string]Status{"20": Exited, "40": MemoryLimit} {
		wantStatus(t, mustRun(t, p, Request{Args: []string{"share-and-drop", mb}, Limits: Limits{Memory: 32 << 20}}), want)
	}
}

func TestSandboxHoldsTheBuild(t *testing.T) {
	r := newRunner(t, Options{Sandbox: true}, "")
	header := write(t, filepath.Join(openFolder(t), "answer.h"), "#error the secret", 0o644)
	mustBuild(t, r, source("a.c", "int main() {}"))
	wantCompileError(t, r, source("a.c", `#include "`+header+`"`), "No such file")

	// What a link leads to stays out of the cache, and a run cannot change a build.
	p := mustBuild(t, r, packaged("build", "#!/bin/sh\nln -s "+header+" link",
		"run", "#!/bin/sh\ncd /program; ls; { echo exit 1 >>run; } 2>/dev/null; :"))
	for range 2 {
		wantOutput(t, mustRun(t, p, Request{}), "build\nrun\n")
	}

	defer func(limits Limits) { buildLimits = limits }(buildLimits)
	buildLimits = Limits{CPU: 200 * time.Millisecond, Wall: time.Minute, Memory: 16 << 20, Output: 1000, Processes: 10, Files: 1 << 20}
	for script, want := range map[string]string{
		"timeout 20 sh -c 'while :; do :; done'":       "processor time",
		"seq 2000":                                     "of output",
		"head -c 2000000 /dev/urandom >a":              "of files",
		"for i in $(seq 40); do sleep 30 & done; wait": "processes",
	} {
		wantCompileError(t, r, packaged("build", "#!/bin/sh\n"+script, "run", ""), want)
	}
	buildLimits.CPU, buildLimits.Memory = time.Minute, 4<<20
	wantCompileError(t, r, source("a.c", "#include <stdio.h>\nint main() {}"), "of memory")
}

func TestSandboxFailureIsOurError(t *testing.T) {
	toolchain := openFolder(t)
	p := shell(t, newRunner(t, Options{Sandbox: true}, "toolchains: ["+toolchain+"]"), "echo bwrap: forged >&2; exit 1")
	wantStatus(t, mustRun(t, p, Request{}), Exited)
	check(t, os.Remove(toolchain))
	if result, err := p.Run(t.Context(), Request{}); err == nil || !strings.Contains(err.Error(), toolchain) {
		t.Errorf("got %+v, %v", result, err)
	}
	if _, err := p.runner.Build(t.Context(), packaged("build", "#!/bin/sh")); err == nil || errors.As(err, new(*CompileError)) {
		t.Errorf("the build gave %v", err)
	}
}

func TestSandboxHasNoFallback(t *testing.T) {
	dir := openFolder(t)
	t.Setenv("PATH", dir)
	for _, want := range []string{"bubblewrap is not installed", "no namespaces here"} {
		if _, err := New(t.Context(), Options{Sandbox: true}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		write(t, filepath.Join(dir, "bwrap"), "#!/bin/sh\necho no namespaces here >&2; exit 1", 0o755)
	}
}

func TestSandboxNeedsACacheAtTheStart(t *testing.T) {
	newRunner(t, Options{Sandbox: true}, "")
	file := write(t, filepath.Join(t.TempDir(), "file"), "", 0o644)
	if _, err := New(t.Context(), Options{Sandbox: true, CacheDir: file}); err == nil || !strings.Contains(err.Error(), "ARCHIVE_CACHE") {
		t.Errorf("got %v", err)
	}
}

func commandLine(pid int) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	return string(text)
}

// marked returns the living processes that have a test's mark among their arguments.
func marked(mark string) (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil && strings.Contains(commandLine(pid), mark) {
			pids = append(pids, pid)
		}
	}
	return pids
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	deadline := time.Now().Add(20 * time.Second)
	for range time.Tick(5 * time.Millisecond) {
		if done() {
			return
		} else if time.Now().After(deadline) {
			t.Fatal("still waiting until", what)
		}
	}
}

// waitForSleeper waits until "sleep mark" runs, and returns its id.
func waitForSleeper(t *testing.T, mark string) (sleeper int) {
	eventually(t, "the program runs", func() bool {
		for _, pid := range marked(mark) {
			if strings.HasPrefix(commandLine(pid), "sleep\x00") {
				sleeper = pid
			}
		}
		return sleeper != 0
	})
	return sleeper
}

// newMark returns a number of seconds that no other test sleeps for.
func newMark() string { return fmt.Sprintf("40.%d%d", os.Getpid(), time.Now().UnixNano()) }

func TestNothingOutlivesARun(t *testing.T) {
	mark := newMark()
	p := buildTestdata(t, newRunner(t, Options{Sandbox: true}, ""), "behave.c")
	wantStatus(t, mustRun(t, p, Request{Args: []string{"daemon", mark}}), Exited)
	if left := marked(mark); len(left) > 0 {
		t.Errorf("processes %v are left", left)
	}
}

func TestNothingOutlivesAKilledServer(t *testing.T) {
	r := newRunner(t, Options{Sandbox: true}, "")
	if mark := os.Getenv("ARCHIVE_TEST_MARK"); mark != "" { // we are the server
		mustRun(t, shell(t, r, "setsid sleep "+mark+" & wait"), Request{Limits: Limits{Wall: time.Minute}})
		return
	}
	mark := newMark()
	server := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	server.Env = append(os.Environ(), "ARCHIVE_TEST_MARK="+mark, "TMPDIR="+t.TempDir())
	check(t, server.Start())
	info, err := os.Stat(fmt.Sprint("/proc/", waitForSleeper(t, mark)))
	check(t, err)
	if info.Sys().(*syscall.Stat_t).Uid == 0 {
		t.Error("seen from outside, the program runs as root")
	}
	check(t, server.Process.Kill())
	_ = server.Wait()
	eventually(t, "every process has gone", func() bool { return len(marked(mark)) == 0 })
}

func TestAKilledSandboxIsOurError(t *testing.T) {
	mark := newMark()
	p := shell(t, newRunner(t, Options{Sandbox: true}, ""), "sleep "+mark)
	failed := make(chan error)
	go func() {
		_, err := p.Run(t.Context(), Request{Limits: Limits{Wall: time.Minute}})
		failed <- err
	}()
	waitForSleeper(t, mark)
	for _, pid := range marked(mark) {
		if status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)); strings.Contains(string(status), fmt.Sprintf("\nPPid:\t%d\n", os.Getpid())) {
			check(t, syscall.Kill(pid, syscall.SIGTERM)) // our own child, bubblewrap
		}
	}
	if err := <-failed; err == nil {
		t.Error("the program was given a result")
	}
}
