package program

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	commentsAndStrings = regexp.MustCompile(`(?s:/\*.*?\*/|""".*?""")|//.*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'`)
	javaPackage        = regexp.MustCompile(`\bpackage\s+([\pL\pN_$.]+)\s*;`)
	javaLandmarks      = regexp.MustCompile(`[{};]|\bpublic\b|\b(?:class|interface|enum|record)\s+([\pL_$][\pL\pN_$]*)|\bvoid\s+main\s*\(`)
)

// maxJavaNesting bounds the work on a source that is nothing but nested classes.
const maxJavaNesting = 16

// withoutComments blanks the comments and strings of a language like C.
func withoutComments(text []byte) []byte { return commentsAndStrings.ReplaceAll(text, []byte(" ")) }

// javaClasses returns the public class of a file, after which javac wants it
// named, and the full name of the class with the main method. Either may be empty.
func javaClasses(text []byte) (public, main string) {
	code := withoutComments(text)
	var open []string // for each open brace, its class or ""
	var declared string
	var isPublic bool
	for _, match := range javaLandmarks.FindAllSubmatch(code, -1) {
		switch token := string(match[0]); {
		case token == "{":
			open, declared, isPublic = append(open, declared), "", false
		case token == "}" || token == ";":
			if token == "}" && len(open) > 0 {
				open = open[:len(open)-1]
			}
			declared, isPublic = "", false
		case token == "public":
			isPublic = true
		case match[1] != nil:
			if declared = string(match[1]); isPublic && len(open) == 0 {
				public = declared
			}
		case len(open) <= maxJavaNesting && !slices.Contains(open, ""):
			if name := strings.Join(open, "$"); main == "" || name == public {
				main = name
			}
		}
	}
	if match := javaPackage.FindSubmatch(code); match != nil && main != "" {
		main = string(match[1]) + "." + main
	}
	return public, main
}

// prepareJava renames a file after its public class, and returns its main class.
func prepareJava(f *File) (main string) {
	f.Data = bytes.ToValidUTF8(f.Data, []byte("\uFFFD")) // javac refuses a stray byte even in a comment
	public, main := javaClasses(f.Data)
	name := stem(path.Base(f.Name))
	if public != "" && len(public) < maxNameLength {
		name = public
	}
	f.Name = path.Join(path.Dir(f.Name), name+".java")
	return main
}
