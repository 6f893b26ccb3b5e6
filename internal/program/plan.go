package program

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// A build is everything that decides what a source is built into.
type build struct {
	language  *language
	files     []File
	included  []File   // those of them that the problem added
	data      []string // the files that each run finds in its working folder
	sources   []string // the files to compile
	main      string   // the source to start
	class     string   // Java's main class
	covered   string   // the source whose lines are counted, if any
	sanitized bool

	compile, run []string // commands, with their placeholders
	key          string   // names its entry in the cache
}

// maxNameLength leaves room within a file system's 255 bytes for a compiler's suffixes.
const maxNameLength = 200

// plan works out a source's language, files and entry point, and runs nothing of it.
func (r *Runner) plan(source Source) (*build, error) {
	own := slices.DeleteFunc(slices.Clone(source.Files), func(f File) bool { return hasFile(source.Included, f.Name) })
	b := &build{files: append(own, source.Included...), included: source.Included}
	slices.SortFunc(b.files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	if err := checkNames(b.files); err != nil {
		return nil, &UsageError{err.Error()}
	}
	if slices.ContainsFunc(b.files, func(f File) bool { return len(path.Base(f.Name)) > maxNameLength+10 }) {
		return nil, usagef("a source file's name is too long")
	}
	var err error
	if source.Packaged && (hasFile(b.files, "build") || hasFile(b.files, "run")) {
		b.useScripts()
	} else if b.language, err = r.languageOf(source); err != nil {
		return nil, err
	} else {
		b.findSources(r.byExtension, source.Main)
	}
	if err := checkDistinct(b.files); err != nil {
		return nil, err
	}
	for _, f := range b.files {
		if hasFile(b.included, f.Name) || source.Packaged && r.isData(f.Name) {
			b.data = append(b.data, f.Name)
		}
	}
	if b.language.id == "javascript" {
		b.files = append(b.files, File{Name: "archive-blocking.cjs", Data: blockingOutput})
	}
	return b, nil
}

//go:embed support/blocking.cjs
var blockingOutput []byte

// isData reports whether a file is neither a source, a header nor a script of the format.
func (r *Runner) isData(name string) bool {
	return r.byExtension(name) == nil && name != "build" && name != "run" && !strings.HasSuffix(name, "/") &&
		!slices.Contains([]string{".h", ".hh", ".hpp", ".hxx"}, path.Ext(name))
}

// checkDistinct refuses two files that were given one name, as Java's are after their class.
func checkDistinct(files []File) error {
	seen := map[string]bool{}
	for _, f := range files {
		if seen[f.Name] {
			return &CompileError{fmt.Sprintf("Two of the program's files must both be called %s. If the problem adds one of them, give your class another name.", f.Name)}
		}
		seen[f.Name] = true
	}
	return nil
}

// useScripts follows the package format: "build", if there is one, leaves a "run".
func (b *build) useScripts() {
	b.language = &language{Run: words{"{dir}/run"}}
	if hasFile(b.files, "build") {
		b.language.Build = words{"{dir}/build"}
	}
	for i, f := range b.files {
		if isScript(f.Data) {
			b.files[i].Data = bytes.ReplaceAll(f.Data, []byte("\r\n"), []byte("\n"))
		}
	}
}

func (b *build) setKey(sandboxed bool) {
	h := sha256.New()
	fmt.Fprintf(h, "%v %s %q %q %q\n", sandboxed, runtime.GOARCH, b.compile, toolVersion(b.compile), b.language.Env)
	for _, f := range b.files {
		fmt.Fprintf(h, "%q %d\n%s", f.Name, len(f.Data), f.Data)
	}
	b.key = fmt.Sprintf("%x", h.Sum(nil))
}

// environment is that of the build and of each run. Templates read ONLINE_JUDGE to
// choose standard input over a local file.
func (b *build) environment(values []string) []string {
	return append(expand(b.language.Env, values, nil), "ONLINE_JUDGE=1")
}

// placeholders returns each placeholder followed by its value, for a program
// whose files are in dir.
func (b *build) placeholders(dir string, memory int64) []string {
	executable := "program"
	if runtime.GOOS == "windows" {
		executable += ".exe"
	}
	mb := memory >> 20
	return []string{
		"{dir}", dir,
		"{program}", filepath.Join(dir, executable),
		"{main}", asArgument(filepath.Join(dir, cmp.Or(b.main, "."))),
		"{class}", b.class,
		"{memory_mb}", strconv.FormatInt(mb, 10),
		// The runtime's own code and tables need the rest.
		"{heap_mb}", strconv.FormatInt(max(mb-48-mb/32, mb/2, 8), 10),
		// A runtime must stay inside the real stack, and Java allows no more than 1 GiB.
		"{stack_kb}", strconv.FormatInt(max(min(mb-1, 1024), 1)<<10, 10),
	}
}
