package unpack

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/charset"
)

// cleanName gives a name from any system slashes, and no way out of its folder.
func cleanName(name string) string {
	text, _, _ := charset.Decode([]byte(name), math.MaxInt)
	return path.Clean("/" + strings.ReplaceAll(string(text), `\`, "/"))[1:]
}

func withoutGz(name string) string {
	if ext := path.Ext(name); strings.EqualFold(ext, ".gz") {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// splitName splits "week3/a.IN.gz" into "week3/a" and ".in".
func splitName(name string) (stem, ext string) {
	name = withoutGz(name)
	ext = path.Ext(name)
	return strings.TrimSuffix(name, ext), strings.ToLower(ext)
}

// isSystemFile reports whether a file or one of its folders is of the kinds that
// systems and tools leave beside people's own.
func isSystemFile(name string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(name), "/"), func(part string) bool {
		return slices.Contains(systemNames, part) || strings.HasPrefix(part, "._") || strings.HasPrefix(part, "~$")
	})
}

var systemNames = []string{"__macosx", ".ds_store", "thumbs.db", "desktop.ini", ".git", ".gitignore", ".gitattributes", ".gitkeep", ".idea", ".vscode"}
