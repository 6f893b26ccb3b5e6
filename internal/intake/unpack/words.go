package unpack

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// An input and its output have paths that differ only in words that mean "in" and
// "out", wherever those stand: x.in and x.out, input/1.txt and output/1.txt. An
// output may also add such a word to its input's path, as Polygon's 01.a does.
var (
	inWords = []string{"inputs", "input", "inp", "in", "i", "dat"}
	// A program's own output is usually called by one of ownWords, and the jury's
	// answer by one of keyWords.
	ownWords = []string{"out", "output", "outputs", "outp", "o", "res", "result", "results"}
	keyWords = []string{"ans", "answer", "answers", "a", "expected", "sol", "solution", "solutions", "ok"}
	outWords = slices.Concat(ownWords, keyWords)
)

// maxWords is how many such words of a path, from its end, may differ.
const maxWords = 8

// wordPattern finds whole words: a capital starts a new one, as in testIn.
var wordPattern = regexp.MustCompile(`\p{Lu}[\p{Ll}\pM]+|[\p{Lu}\pM]+|[\p{Ll}\p{Lo}\pM]+`)

// A pairing is a path with its in-or-out words taken out.
type pairing struct {
	index int      // of the entry
	rest  string   // with a NUL for each word
	words []string // in lower case
}

func pairingOf(index int, name string) pairing {
	matches := slices.DeleteFunc(wordPattern.FindAllStringIndex(name, -1), func(m []int) bool { return !meansInOrOut(name, m[0], m[1]) })
	p, end := pairing{index: index}, 0
	for _, m := range matches[max(0, len(matches)-maxWords):] {
		p.rest += name[end:m[0]] + "\x00"
		p.words, end = append(p.words, strings.ToLower(name[m[0]:m[1]])), m[1]
	}
	p.rest += name[end:]
	return p
}

// meansInOrOut reports whether a word of a path counts. The commonest words must be
// the extension. A short one may be part of a person's name, as in Maria O/1.in or
// Kim Sol.in, so it must be all that says what a folder or a file is.
func meansInOrOut(name string, start, end int) bool {
	word := strings.ToLower(name[start:end])
	before := name[strings.LastIndexByte(name[:start], '/')+1 : start]
	after, _, isFolder := strings.Cut(name[end:], "/")
	switch {
	case !isInOrOut(word):
		return false
	case word == "a", word == "dat", word == "ok":
		return strings.HasSuffix(before, ".") && !isFolder
	case len(word) > 3, word == "in", word == "out":
		return true
	case isFolder:
		return !strings.ContainsFunc(before+after, unicode.IsLetter)
	}
	return !isInOrOut(path.Ext(after))
}

// isInOrOut reports whether a word or an extension is one of the words.
func isInOrOut(word string) bool {
	word = strings.ToLower(strings.TrimPrefix(word, "."))
	return slices.Contains(inWords, word) || slices.Contains(outWords, word)
}

// pairedName drops what packing adds to a name, and the .txt that Notepad puts
// after x.in or x.out.
func pairedName(name string) string {
	if stem, ext := splitName(name); ext == ".txt" && isInOrOut(path.Ext(stem)) {
		return stem
	}
	return withoutGz(name)
}

// differences counts the words in which out differs from in as "out" from "in". It is 0
// if they differ in another way, or not at all.
func (out pairing) differences(in pairing) (n int) {
	for i, word := range out.words {
		switch {
		case word == in.words[i]:
			continue
		case !slices.Contains(outWords, word) || !slices.Contains(inWords, in.words[i]):
			return 0
		case len(word) <= 3 && word != "out" && out.words[len(out.words)-1] == "in":
			return 0 // Sol/1.in is the input of somebody called Sol
		}
		n++
	}
	return n
}

// rank orders outputs by their last word for "out", and is -1 for a path that has none.
func (out pairing) rank() int {
	if slices.Contains(out.words, "expected") { // also in expected_output.txt
		return slices.Index(outWords, "expected")
	}
	for _, word := range slices.Backward(out.words) {
		if i := slices.Index(outWords, word); i >= 0 {
			return i
		}
	}
	return -1
}

// withWord returns a path in lower case, with another word in one place.
func (out pairing) withWord(i int, word string) string {
	name := strings.ToLower(out.rest)
	for n, w := range out.words {
		if n == i {
			w = word
		}
		name = strings.Replace(name, "\x00", w, 1)
	}
	return name
}

// IsNamedAsOutput reports whether a path has a word for "out".
func IsNamedAsOutput(name string) bool { return pairingOf(0, pairedName(name)).rank() >= 0 }

// IsNamedAsKey reports whether a path's word for "out" is one for a jury's answer,
// such as "ans" or "expected".
func IsNamedAsKey(name string) bool { return pairingOf(0, pairedName(name)).rank() >= len(ownWords) }
