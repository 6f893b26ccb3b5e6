//go:build !unix

package wholefile

import (
	"os"
	"path/filepath"
)

// Windows refuses to remove a file that is open, so none needs marking.
func markInUse(*os.File) {}

func inUse(string) bool { return false }

// Windows itself drops each .. before it follows any link.
func absolute(path string) (string, error) { return filepath.Abs(path) }
