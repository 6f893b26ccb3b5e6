// Package sandbox runs a command inside bubblewrap, on Linux.
//
// The command sees the toolchain read-only, copies of the files that it is
// given, and one small scratch folder in memory. No folder of the host is ever
// writable from inside: what a build makes is copied out after its last process
// has died. Time and memory are watched from outside, by package process.
package sandbox

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
)

// Folders inside the sandbox.
const (
	ProgramDir = "/program" // read-only
	ScratchDir = "/scratch" // the working folder; /tmp and /dev/shm lead to it
)

// maxScratchFiles bounds the files and folders in the scratch folder.
const maxScratchFiles = 4096

// A Sandbox is a view of this machine. It is safe for concurrent use.
type Sandbox struct {
	bwrap   string
	prlimit string
	mounts  []string // bubblewrap's arguments for the toolchain
	visible []string // the host folders that they show
	path    []string // where commands are looked for
	hide    []string
	filter  []byte // the seccomp program
}

// A File is copied into the sandbox.
type File struct {
	Path    string   // inside; without Content, a folder
	Content *os.File // read from its present offset
}

// A Job is what one run adds to the sandbox.
type Job struct {
	Files   []File
	Scratch int64 // bytes that the command may write
	Tasks   int   // processes and threads
}

// An Outcome is what a run left behind. The caller closes Scratch.
type Outcome struct {
	Scratch *os.Root
	Full    bool // the command filled its scratch folder
}

// appArmorSwitch holds 1 where AppArmor keeps user namespaces from programs that
// have no profile.
var appArmorSwitch = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns"

// Advice returns words to add to the error of a sandbox that does not start, if we know the cause.
func Advice(err error) string {
	setting, _ := os.ReadFile(appArmorSwitch)
	if !errors.Is(err, process.ErrNotStarted) || strings.TrimSpace(string(setting)) != "1" {
		return ""
	}
	return "; AppArmor restricts user namespaces on this system, as on Ubuntu 24.04, " +
		"so bubblewrap needs a profile: docs/programs.md has one"
}

// LookPath finds a command as the sandbox would. The path is the same inside
// and outside.
func (s *Sandbox) LookPath(name string) (string, bool) {
	candidates := []string{name}
	if !filepath.IsAbs(name) {
		candidates = nil
		for _, dir := range s.path {
			candidates = append(candidates, filepath.Join(dir, name))
		}
	}
	for _, path := range candidates {
		target, err := filepath.EvalSymlinks(path)
		if err != nil || !s.shows(target) {
			continue
		}
		if info, err := os.Stat(target); err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0 {
			return path, true
		}
	}
	return "", false
}

// shows reports whether a path without links lies in the toolchain's folders.
func (s *Sandbox) shows(path string) bool {
	return slices.ContainsFunc(s.visible, func(dir string) bool { return within(path, dir) })
}

func within(path, dir string) bool { return path == dir || strings.HasPrefix(path, dir+"/") }
