package program

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/contestarchive/contest-archive/internal/text/charset"
)

// Reasons to start a file, from the weakest. Each outweighs all before it.
const (
	hasEntryPoint = 1 << iota
	isCalledMain
	hasMainClass
	isDriver
	isNamedByCaller
)

var entryPoint = regexp.MustCompile(`\b(fn|fun|func)\s+main\s*\(|__name__\s*==`)

// findSources picks the files to compile, and the one to start.
func (b *build) findSources(languageOf func(fileName string) *language, main string) {
	best := -1
	var count int
	for _, f := range b.files {
		if languageOf(f.Name) != nil {
			count++
		}
	}
	for i := range b.files {
		f := &b.files[i]
		l := languageOf(f.Name)
		if l == nil || l != b.language && relatives[l.id] != b.language.id {
			continue
		}
		given := f.Name
		class := prepare(f, l, count == 1)
		calledMain := strings.EqualFold(strings.Trim(stem(f.Name), "_"), "main")
		rank := 0
		for reason, holds := range map[int]bool{
			hasEntryPoint:   entryPoint.Match(f.Data),
			isCalledMain:    calledMain,
			isDriver:        given == "__main__.py" || calledMain && hasFile(b.included, given),
			hasMainClass:    class != "",
			isNamedByCaller: main != "" && slices.Contains([]string{given, stem(given), class}, main),
		} {
			if holds {
				rank += reason
			}
		}
		if rank > best {
			best, b.main, b.class = rank, f.Name, class
		}
		b.sources = append(b.sources, asArgument(f.Name))
	}
	switch {
	case b.language.id != "java":
	case main != "" && best < isNamedByCaller && languageOf(main) == nil:
		b.class = main // a file may have a second class with a main method
	case b.class == "":
		b.class = path.Base(stem(b.main)) // Java will say that it has no main method
	}
}

// prepare gives a file the encoding and the name that its compiler wants. It
// returns the main class of a Java file.
func prepare(f *File, l *language, alone bool) (class string) {
	f.Data = charset.Decode(f.Data)
	if extension := path.Ext(f.Name); !slices.Contains(l.Extensions, extension) {
		f.Name = stem(f.Name) + strings.ToLower(extension)
	}
	switch l.id {
	case "java":
		return prepareJava(f)
	case "python":
		preparePython(f, alone)
	case "rust":
		f.Data = mendComments(f.Data, commentsAndStrings)
	case "go":
		f.Data = mendComments(f.Data, commentsAndStrings)
		// The go command passes over some names, and refuses others.
		if alone && !plainGoName.MatchString(f.Name) {
			f.Name = "main.go"
		}
	}
	return ""
}

// mendComments replaces what is not UTF-8 in comments, for a compiler that refuses
// it. In a string it would change the program, so there it stays.
func mendComments(text []byte, commentsAndStrings *regexp.Regexp) []byte {
	if utf8.Valid(text) {
		return text
	}
	return commentsAndStrings.ReplaceAllFunc(text, func(match []byte) []byte {
		if match[0] == '#' || match[0] == '/' {
			return bytes.ToValidUTF8(match, []byte("\uFFFD"))
		}
		return match
	})
}

var plainGoName = regexp.MustCompile(`^[[:alnum:]]+\.go$`)

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// relatives maps a language to another whose compiler also takes its files.
var relatives = map[string]string{"c": "cpp", "python": "python2"}

// asArgument keeps a compiler from reading a file's name as an option.
func asArgument(name string) string {
	if strings.ContainsAny(name[:1], "-@") {
		return "./" + name
	}
	return name
}
