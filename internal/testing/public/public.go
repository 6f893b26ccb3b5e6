// Package public finds the public test files, which are other people's and so are kept
// outside the project, in the folder that ARCHIVE_TEST_DATA names.
package public

import (
	"os"
	"path/filepath"
	"testing"
)

// Files returns the paths that match a pattern such as "floodit/*". If there are none, it skips the test.
func Files(tb testing.TB, pattern string) []string {
	tb.Helper()
	folder := os.Getenv("ARCHIVE_TEST_DATA")
	paths, err := filepath.Glob(filepath.Join(folder, filepath.FromSlash(pattern)))
	if err != nil {
		tb.Fatal(err)
	}
	if folder == "" || paths == nil {
		tb.Skipf("needs %s in the folder that ARCHIVE_TEST_DATA names", pattern)
	}
	return paths
}
