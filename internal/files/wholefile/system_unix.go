//go:build unix

package wholefile

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// markInUse takes a lock that ends with the process. Where the file system has no
// locks, inUse is true for every file.
func markInUse(file *os.File) { _ = unix.Flock(int(file.Fd()), unix.LOCK_EX) }

func inUse(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) != nil
}

// absolute leaves each .. in place, since it may follow a symbolic link.
func absolute(path string) (string, error) {
	if filepath.IsAbs(path) {
		return path, nil
	}
	here, err := os.Getwd()
	return here + "/" + path, err
}
