package unpack

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// cleanName gives a name from any system slashes, and no way out of its folder. One
// that is not UTF-8 is escaped, so that different names stay different.
func cleanName(name string) string {
	name = path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))
	if !utf8.ValidString(name) {
		name = (&url.URL{Path: name}).EscapedPath()
	}
	return name[1:]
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

// withoutArchiveExtension turns "alice.tar.gz" into "alice".
func withoutArchiveExtension(name string) string {
	if stem, ext := splitName(name); ext == ".zip" || ext == ".tar" || ext == ".tgz" {
		return stem
	}
	return name
}

// Folders returns the folders on a file's path, from the top. An inner archive is
// one too: ana.zip is "ana".
func Folders(name string) []string {
	folders := strings.Split(name, "/")
	for i, folder := range folders {
		folders[i] = withoutArchiveExtension(folder)
	}
	return folders[:len(folders)-1]
}
