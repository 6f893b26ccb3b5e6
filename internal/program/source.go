package program

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/text/charset"
	"github.com/contestarchive/contest-archive/internal/text/wording"
)

// A Source is one file, or a folder of sources and headers. The extensions of
// its files give its language.
type Source struct {
	Name  string // for messages
	Files []File
	// Included are files that a problem adds. They replace those of the same name,
	// are built with the rest, and are in the working folder of each run.
	Included []File
	// Main, if set, names the file to start, or Java's class. Otherwise it is the
	// file called main, an included one first, or else the first with an entry point.
	Main string
	// Language, if set, is the ID of the language for files that two could take, as "cpp"
	// for a .c file or "python2" for a .py file.
	Language string
	// Packaged marks a program from a problem package. It may have build and run
	// scripts, may be Python 2 without saying so, and finds its data files in its
	// working folder.
	Packaged bool
}

// A UsageError says in a sentence what is wrong with the source or command that
// a person named, and what to do.
type UsageError struct{ Message string }

func (e *UsageError) Error() string { return e.Message }

func usagef(format string, args ...any) error { return &UsageError{fmt.Sprintf(format, args...)} }

// ReadSource reads a source file or folder. With a file come the headers beside
// it that it includes in quotes.
func ReadSource(name string) (Source, error) {
	source := Source{Name: filepath.Base(name)}
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist) && isCommandLine(name):
		return source, quotedCommand(name)
	case errors.Is(err, fs.ErrNotExist):
		return source, usagef("there is no file %s; to run a command instead, put it after --", name)
	case err != nil:
		return source, err
	case info.IsDir():
		root, err := os.OpenRoot(name)
		if err != nil {
			return source, err
		}
		defer root.Close()
		source.Packaged = true
		if source.Files, err = readFolder(root); err != nil {
			return source, usagef("%s is not a program's folder: %v", name, err)
		}
		return source, nil
	case info.Size() > maxBytes:
		return source, usagef("%s is larger than %s, too large for a source file", name, wording.Size(maxBytes))
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return source, err
	}
	source.Files = withHeaders(filepath.Dir(name), []File{{Name: source.Name, Data: data}})
	return source, nil
}

var includeLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+\.(?:h|hh|hpp|hxx))"`)

func withHeaders(dir string, files []File) []File {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return files // the compiler will name any that is missing
	}
	defer root.Close()
	for i := 0; i < len(files) && len(files) < maxFiles; i++ {
		for _, match := range includeLine.FindAllSubmatch(charset.Decode(files[i].Data), -1) {
			name := path.Join(path.Dir(files[i].Name), string(match[1]))
			if hasFile(files, name) {
				continue
			}
			if data, ok := readRegular(root, name, maxBytes); ok {
				files = append(files, File{Name: name, Data: data})
			}
		}
	}
	return files
}

func hasFile(files []File, name string) bool {
	return slices.ContainsFunc(files, func(f File) bool { return f.Name == name })
}

// languageOf finds the one language of a source's files.
func (r *Runner) languageOf(source Source) (*language, error) {
	found := map[string]*language{}
	for _, f := range source.Files {
		if l := r.byExtension(f.Name); l != nil {
			found[l.id] = l
		}
	}
	if found["cpp"] != nil {
		delete(found, "c")
	}
	if len(found) > 1 {
		delete(found, "python") // a script beside the sources, such as one that made them
	}
	if len(found) > 1 {
		return nil, usagef("%s has sources in several languages; keep one, or add build and run scripts", source.Name)
	}
	for _, l := range found {
		if named := r.byID(source.Language); named != nil && (named == l || relatives[l.id] == named.id) {
			return named, nil
		}
		// Without Python 2, a person's program is tried as Python 3, whose errors name the cause.
		if python2 := r.byID("python2"); l.id == "python" && hasPython2(source.Files, source.Packaged) && (source.Packaged || r.isInstalled(python2)) {
			return python2, nil
		}
		return l, nil
	}
	if len(source.Files) == 1 && (isNative(source.Files[0].Data) || isScript(source.Files[0].Data)) {
		return nil, usagef("%s is a program, not a source file; to run it, put it after --, as in: -- ./%[1]s", source.Name)
	}
	if len(source.Files) != 1 {
		return nil, usagef("%s has no source file in a known language, and no run script", source.Name)
	}
	var known []string
	for _, l := range r.languages {
		known = append(known, l.Extensions[:min(1, len(l.Extensions))]...)
	}
	return nil, usagef("cannot tell the language of %s: its name must end in one of %s", source.Name, strings.Join(known, " "))
}
