package program

import (
	"bytes"
	_ "embed"
	"regexp"
	"slices"
	"strings"
)

var (
	pythonStrings   = regexp.MustCompile(`(?s:""".*?"""|'''.*?''')|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|#.*`)
	pythonCoding    = regexp.MustCompile(`\A(.*\n)?[ \t]*#.*coding[:=]`)
	python2Code     = regexp.MustCompile(`(?m)(^|:)[ \t]*print([ \t]+[\w\["]|[ \t]*("|>>))|\b(raw_input|xrange)\(`)
	python2Polyfill = regexp.MustCompile(`\b(raw_input|xrange)\s*=|\bdef\s+(raw_input|xrange)\b`)
	python2Name     = regexp.MustCompile(`(?m)^NameError: name '(raw_input|xrange)' is not defined`)
)

const python2Advice = "this looks like Python 2, but a .py file runs as Python 3: convert it, or end its name in .py2"

// isPython2 believes a #! line. If guess is set and that line names no version,
// it looks for code that only Python 2 runs.
func isPython2(text []byte, guess bool) bool {
	if first, _, _ := bytes.Cut(text, []byte("\n")); isScript(first) {
		if bytes.Contains(first, []byte("python2")) {
			return true
		} else if bytes.Contains(first, []byte("python3")) {
			return false
		}
	}
	if !guess {
		return false
	}
	code := pythonStrings.ReplaceAll(text, []byte(`""`))
	return python2Code.Match(code) && !python2Polyfill.Match(code)
}

func hasPython2(files []File, guess bool) bool {
	return slices.ContainsFunc(files, func(f File) bool { return isPython2(f.Data, guess) })
}

//go:embed support/python-modules.txt
var pythonModules string

// preparePython renames a lone source that has the name of a library module,
// since Python would import it in that module's place.
func preparePython(f *File, alone bool) {
	if !pythonCoding.Match(f.Data) {
		f.Data = mendComments(f.Data, pythonStrings)
	}
	if alone && slices.Contains(strings.Fields(pythonModules), strings.TrimSuffix(f.Name, ".py")) {
		f.Name = stem(f.Name) + "_.py"
	}
}
