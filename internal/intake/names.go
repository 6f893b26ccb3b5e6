package intake

import (
	"path"
	"slices"
	"strings"
)

// cleanName gives a name from any system slashes, and no way out of its folder.
func cleanName(name string) string {
	name = string(slices.Collect(mended([]byte(name))))
	return path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:]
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

// isClutter reports whether a file or one of its folders is of the kinds that
// systems and tools leave beside people's own.
func isClutter(name string) bool {
	for part := range strings.SplitSeq(strings.ToLower(name), "/") {
		switch part {
		case "__macosx", ".ds_store", "thumbs.db", "desktop.ini", ".git", ".gitignore", ".gitattributes", ".gitkeep", ".idea", ".vscode":
			return true
		}
		if strings.HasPrefix(part, "._") || strings.HasPrefix(part, "~$") {
			return true
		}
	}
	return false
}
