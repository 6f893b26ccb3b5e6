//go:build unix

package sqlite

import (
	"io/fs"

	"golang.org/x/sys/unix"
)

// writable asks without opening the file: closing it again would drop the locks
// that this process holds on it.
func writable(path string, _ fs.FileInfo) bool { return unix.Access(path, unix.R_OK|unix.W_OK) == nil }
