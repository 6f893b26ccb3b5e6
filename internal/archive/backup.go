package archive

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Backup copies the archive at path, which may be in use, and returns the name
// of the copy. If dest is a folder, the copy goes in it, named after the time.
func Backup(ctx context.Context, path, dest string, now time.Time) (string, error) {
	if dest == "" || dest == "-" {
		return "", errs.Errorf(errs.Invalid, "a backup needs the name of a new file, or of a folder")
	}
	if info, err := os.Stat(dest); err == nil && info.IsDir() || os.IsPathSeparator(dest[len(dest)-1]) {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		if !os.IsPathSeparator(dest[len(dest)-1]) {
			dest += string(filepath.Separator) // Join would drop a .. that follows a symbolic link
		}
		dest += name + now.UTC().Format("-2006-01-02-150405") + ".db"
	}
	return dest, sqlite.Backup(ctx, path, dest)
}
