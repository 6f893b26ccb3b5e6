package sandbox

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// system lists what compilers and their programs need from the host.
var system = []string{
	"/usr", "/bin", "/lib", "/lib64",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/java*",
}

// New prepares a sandbox that shows the system's toolchain and the given
// folders, except for the paths to hide and our own binary.
func New(toolchains, hide []string) (*Sandbox, error) {
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, errors.New("bubblewrap is not installed (on Debian and Ubuntu: apt install bubblewrap)")
	}
	// Files that we inherited, from a shell or a service manager, would pass
	// through bubblewrap to the program. Go marks its own files like this.
	if err := unix.CloseRange(3, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC); err != nil {
		return nil, fmt.Errorf("it needs Linux 5.14 or later (close_range: %w)", err)
	}
	s := &Sandbox{bwrap: bwrap}
	if s.filter, err = seccompFilter(); err != nil {
		return nil, err
	}
	for _, pattern := range system {
		paths, _ := filepath.Glob(pattern) // the patterns are well formed
		for _, path := range paths {
			if err := s.show(path); err != nil {
				return nil, err
			}
		}
	}
	for _, dir := range toolchains {
		if !filepath.IsAbs(dir) || filepath.Clean(dir) == "/" {
			return nil, fmt.Errorf("the toolchain %q must be the full path of a compiler's folder", dir)
		}
		if err := s.show(filepath.Clean(dir)); err != nil {
			return nil, fmt.Errorf("toolchain: %w", err)
		}
		s.path = append(s.path, filepath.Join(dir, "bin"))
	}
	s.path = append(s.path, "/usr/local/bin", "/usr/bin", "/bin", "/usr/local/go/bin")
	var found bool
	if s.prlimit, found = s.LookPath("prlimit"); !found {
		return nil, errors.New("prlimit is not installed (it is part of util-linux)")
	}

	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	s.hide = []string{self}
	for _, dir := range s.path { // another installed copy would print the answers too
		s.hide = append(s.hide, filepath.Join(dir, filepath.Base(self)))
	}
	for _, path := range hide {
		if path == "" {
			continue
		}
		if path, err = filepath.Abs(path); err != nil {
			return nil, err
		}
		s.hide = append(s.hide, path)
	}
	return s, nil
}

// show mounts a path read-only. A link stays a link, so that each file is seen
// in one place only, and covering that place hides it.
func (s *Sandbox) show(path string) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	if !s.shows(target) {
		s.mounts = append(s.mounts, "--ro-bind", target, target)
		s.visible = append(s.visible, target)
	}
	if !s.shows(path) {
		s.mounts = append(s.mounts, "--symlink", target, path)
	}
	return nil
}

// covers returns the arguments that put an empty folder or an unreadable file
// over each hidden path that would be in view. It looks afresh for each run,
// because files come and go.
func (s *Sandbox) covers() []string {
	var paths []string
	for _, path := range s.hide {
		if path, err := filepath.EvalSymlinks(path); err == nil && s.shows(path) {
			paths = append(paths, withCompanions(outermostClosed(path))...)
		}
	}
	slices.Sort(paths)
	var args, covered []string
	for _, path := range paths {
		info, err := os.Lstat(path)
		if err != nil || slices.ContainsFunc(covered, func(dir string) bool { return within(path, dir) }) {
			continue
		}
		covered = append(covered, path)
		if info.IsDir() {
			args = append(args, "--tmpfs", path, "--remount-ro", path)
		} else {
			args = append(args, "--ro-bind", os.DevNull, path)
		}
	}
	return args
}

// outermostClosed returns the outermost folder above path that is closed to
// other users, or else path. Bubblewrap may be unable to mount inside such a folder.
func outermostClosed(path string) string {
	for dir := filepath.Dir(path); strings.Count(dir, "/") > 1; dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.Mode()&0o001 == 0 {
			path = dir
		}
	}
	return path
}

// withCompanions adds the files in which SQLite keeps a database's latest writes.
func withCompanions(path string) []string {
	return []string{path, path + "-wal", path + "-shm", path + "-journal"}
}
