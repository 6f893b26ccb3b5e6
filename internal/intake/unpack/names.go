package unpack

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"math"
	"path"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/text/charset"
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

// zipName reads an entry's name as the zip specification has it: as UTF-8 if it is
// flagged or valid as that, else from its Unicode path field, else as code page 437.
func zipName(f *zip.File) (name, note string) {
	const utf8Flag, unicodePath = 0x800, 0x7075
	if f.Flags&utf8Flag != 0 || utf8.ValidString(f.Name) {
		return f.Name, ""
	}
	for extra := f.Extra; len(extra) >= 4; {
		tag, size := binary.LittleEndian.Uint16(extra), int(binary.LittleEndian.Uint16(extra[2:]))
		field := extra[4:min(4+size, len(extra))]
		// The field has a version, and a checksum that shows whether the entry was renamed since.
		if tag == unicodePath && len(field) > 5 && field[0] == 1 && binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(f.Name)) {
			return string(field[5:]), ""
		}
		extra = extra[4+len(field):]
	}
	name, _ = charmap.CodePage437.NewDecoder().String(f.Name) // it has a character for every byte
	return name, "The zip does not say how its names are encoded, so this one was read as code page 437. If it looks wrong, zip the files again with UTF-8 names."
}

// withoutArchiveExtension turns "alice.tar.gz" into "alice".
func withoutArchiveExtension(name string) string {
	if stem, ext := splitName(name); ext == ".zip" || ext == ".tar" || ext == ".tgz" {
		return stem
	}
	return name
}

// markFolders gives each entry that has no folder yet the first one of its path
// that not all the entries share. If all lie in one folder, that is the top one.
func markFolders(entries []entry) []entry {
	var shared []string
	first := true
	for _, e := range entries {
		if isSystemFile(e.name) {
			continue
		}
		folders := strings.Split(e.name, "/")
		folders = folders[:len(folders)-1]
		if first {
			shared, first = folders, false
		}
		n := 0
		for n < min(len(shared), len(folders)) && shared[n] == folders[n] {
			n++
		}
		shared = shared[:n]
	}
	diverges := slices.ContainsFunc(entries, func(e entry) bool {
		return !isSystemFile(e.name) && (strings.Count(e.name, "/") > len(shared) || withoutArchiveExtension(e.name) != e.name)
	})
	for i, e := range entries {
		switch parts := strings.Split(e.name, "/"); {
		case e.folder != "":
		case len(parts) > len(shared)+1:
			entries[i].folder = parts[len(shared)]
		case !diverges && len(shared) > 0:
			entries[i].folder = shared[0]
		}
	}
	return entries
}
