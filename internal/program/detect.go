package program

import (
	"regexp"

	"github.com/contestarchive/contest-archive/internal/text/charset"
)

// A sign is a pattern that points to one language, with how strongly it does.
type sign struct {
	fileName string
	weight   int
	pattern  *regexp.Regexp
}

var signs = listSigns()

func listSigns() (list []sign) {
	add := func(fileName string, weight int, pattern string) {
		list = append(list, sign{fileName, weight, regexp.MustCompile("(?m)" + pattern)})
	}
	add("main.cpp", 20, `^\s*#\s*include\s*<(bits/stdc\+\+\.h|\w+)>|\busing\s+namespace\s+std\b`)
	add("main.c", 10, `^\s*#\s*include\s*[<"][\w/]+\.h[>"]|\bint\s+main\s*\(`)
	add("Main.java", 20, `\bstatic\s+(\w+\s+)*void\s+main\s*\(\s*(final\s+)?String\b`)
	add("Main.java", 5, `^\s*import\s+java\.[\w.*]+;|\bSystem\.out\.`)
	add("main.go", 20, `^package\s+main\b(?s:.*)\bfunc\s+main\s*\(`)
	add("main.rs", 20, `\bfn\s+main\s*\(`)
	add("main.kt", 20, `\bfun\s+main\s*\(`)
	add("main.js", 8, `\brequire\s*\(\s*["']|\bconsole\.log\s*\(|\bprocess\.std(in|out)\b|^#!.*\bnode\b`)
	add("main.py", 4, `^\s*(def\s+\w+\s*\(.*:|import\s+[\w, ]+\s*$|from\s+[\w.]+\s+import\b)|^#!.*\b(python|pypy)`)
	add("main.py", 3, `(^|[^.\w])(print|input)\s*\(|\bsys\.std(in|out)\b`)
	return list
}

var onlyCPlusPlus = regexp.MustCompile(`\bstd::|\b(template|vector)\s*<|\bnew\s+\w+\s*[\[(]|\b(class|namespace)\s+\w+\s*\{|\b(int|char|long|double|bool)\s*&`)

var structName = regexp.MustCompile(`\bstruct\s+(\w+)\s*\{`)

// needsCPlusPlus reports whether a source with only C's headers has code that C lacks.
func needsCPlusPlus(code []byte) bool {
	count := func(pattern string) int { return len(regexp.MustCompile(pattern).FindAllIndex(code, -1)) }
	if onlyCPlusPlus.Match(code) {
		return true
	}
	if count(`\btypedef\b|\bdefine\s+bool\b`) > 0 {
		return false
	}
	if count(`\bbool\s+\w`) > 0 && count(`stdbool\.h`) == 0 {
		return true
	}
	// C++ alone names a struct's type without the word struct.
	first := structName.FindSubmatch(code)
	return first != nil && count(`\b`+string(first[1])+`\s+\w`) > count(`\bstruct\s+`+string(first[1])+`\s+\w`)
}

// Detect guesses the language of pasted source, and returns a file name that
// says it, such as "main.cpp". It reports false if nothing points to one language.
func Detect(text []byte) (fileName string, ok bool) {
	text = charset.Decode(text)
	scores := map[string]int{}
	for _, s := range signs {
		if s.pattern.Match(text) {
			scores[s.fileName] += s.weight
		}
	}
	best := 0
	for name, score := range scores {
		if score > best {
			fileName, best, ok = name, score, true
		} else if score == best {
			ok = false
		}
	}
	if !ok {
		return "", false
	}
	if fileName == "main.c" && needsCPlusPlus(withoutComments(text)) {
		return "main.cpp", true
	}
	return fileName, true
}
