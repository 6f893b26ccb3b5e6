package unpack

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// An input and its output have paths that differ only in words that mean "in" and
// "out", wherever those stand: x.in and x.out, input/1.txt and output/1.txt. An
// output may also add such a word to its input's path, as Polygon's 01.a does.

// Of several outputs for one input, that with the earliest word is taken: a
// program's own output is usually "out", and the jury's "ans".
var (
	inWords  = []string{"inputs", "input", "inp", "in", "i", "dat"}
	outWords = []string{"out", "output", "outputs", "outp", "o", "ans", "answer", "answers", "a", "expected", "sol", "solution", "solutions", "res", "result", "results", "ok"}
)

// maxWords is how many such words of a path, from its end, may differ.
const maxWords = 8

var wordPattern = sync.OnceValue(func() *regexp.Regexp {
	pattern := regexp.MustCompile("(?i)" + strings.Join(slices.Concat(inWords, outWords), "|"))
	pattern.Longest()
	return pattern
})

// A pairing is a path with its in-or-out words taken out.
type pairing struct {
	index int      // of the entry
	rest  string   // with a NUL for each word
	words []string // in lower case
}

func pairingOf(index int, name string) pairing {
	name = withoutGz(name)
	matches := slices.DeleteFunc(wordPattern().FindAllStringIndex(name, -1), func(m []int) bool { return !isWord(name, m[0], m[1]) })
	p, end := pairing{index: index}, 0
	for _, m := range matches[max(0, len(matches)-maxWords):] {
		p.rest += name[end:m[0]] + "\x00"
		p.words, end = append(p.words, strings.ToLower(name[m[0]:m[1]])), m[1]
	}
	p.rest += name[end:]
	return p
}

// isWord reports whether a match counts. A letter must stand apart, and the
// commonest letter and syllables must be the extension.
func isWord(name string, start, end int) bool {
	isLetter := func(i int) bool { return 0 <= i && i < len(name) && unicode.IsLetter(rune(name[i])) }
	switch strings.ToLower(name[start:end]) {
	case "i", "o":
		return !isLetter(start-1) && !isLetter(end)
	case "a", "dat", "ok":
		return start > 0 && name[start-1] == '.' && !isLetter(end)
	}
	return true
}

// answers reports whether out's words differ from in's only as "out" from "in".
func (out pairing) answers(in pairing) bool {
	for i, word := range out.words {
		if word != in.words[i] && (!slices.Contains(outWords, word) || !slices.Contains(inWords, in.words[i])) {
			return false
		}
	}
	return !slices.Equal(out.words, in.words)
}

// rank orders outputs by their last word for "out", and is -1 for a path that has none.
func (out pairing) rank() int {
	for _, word := range slices.Backward(out.words) {
		if i := slices.Index(outWords, word); i >= 0 {
			return i
		}
	}
	return -1
}

// An index finds the input of an output among some entries.
type index struct {
	entries []entry
	byRest  map[string][]pairing // by the rest in lower case
	byName  map[string]int       // by the name in lower case
}

// inputOf returns the entry that out is the output of. It prefers a path in the
// same letter case.
func (x index) inputOf(out pairing) (input int, ok bool) {
	name := strings.ToLower(withoutGz(x.entries[out.index].name))
	// Among problems named by letter, I and O are two of them.
	if i := slices.Index(out.words, "o"); i >= 0 {
		if _, lettered := x.byName[withWord(out, i, "h")]; lettered {
			out.words = slices.Replace(slices.Clone(out.words), i, i+1, "")
		}
	}
	for _, in := range x.byRest[strings.ToLower(out.rest)] {
		if len(in.words) == len(out.words) && out.answers(in) {
			if in.rest == out.rest {
				return in.index, true
			}
			input, ok = in.index, true
		}
	}
	if ext := path.Ext(name); !ok && ext != "" && slices.Contains(outWords, ext[1:]) {
		input, ok = x.byName[strings.TrimSuffix(name, ext)]
	}
	return input, ok
}

// withWord returns a path in lower case, with another word in one place.
func withWord(p pairing, i int, word string) string {
	name := strings.ToLower(p.rest)
	for n, w := range p.words {
		if n == i {
			w = word
		}
		name = strings.Replace(name, "\x00", w, 1)
	}
	return name
}

// pair marks the system files among the entries of one folder tree or archive, and
// joins each output to its input.
func pair(entries []entry) []entry {
	x := index{entries, map[string][]pairing{}, map[string]int{}}
	var outputs []pairing
	for i, e := range entries {
		if isSystemFile(e.name) {
			entries[i] = skipped(e.name, "a system file, not an input")
			continue
		}
		if withoutArchiveExtension(e.name) != e.name || len(e.name) > maxPairedName || len(entries) == 1 {
			continue
		}
		p := pairingOf(i, e.name)
		key := strings.ToLower(p.rest)
		if x.byName[strings.ToLower(withoutGz(e.name))] = i; len(x.byRest[key]) < maxAlike {
			x.byRest[key] = append(x.byRest[key], p)
		}
		if p.rank() >= 0 {
			outputs = append(outputs, p)
		}
	}
	slices.SortStableFunc(outputs, func(a, b pairing) int { return a.rank() - b.rank() })

	for _, out := range outputs {
		e := entries[out.index]
		stem, ext := splitName(e.name)
		switch input, ok := x.inputOf(out); {
		case e.answer != nil: // it is the input of another
		case ok && entries[input].answer != nil:
			entries[out.index] = skipped(e.name, path.Base(entries[input].answer.name)+" is the answer that was taken")
		case ok && entries[input].load != nil:
			entries[input].answer, entries[out.index] = &e, entry{name: e.name} // removed below
		case ext == ".out" || ext == ".ans":
			entries[out.index] = skipped(e.name, "an answer with no "+path.Base(stem)+".in beside it")
		}
	}
	return slices.DeleteFunc(entries, func(e entry) bool { return e.load == nil })
}

// These keep pairing quick in an archive that was made to slow it.
const (
	maxPairedName = 1024 // bytes
	maxAlike      = 64   // paths that differ only in their words
)
