package shrink

import (
	"iter"
	"slices"
	"strings"
)

// freeWords returns the tokens that are words and count nothing.
func (d *document) freeWords() []int {
	return slices.DeleteFunc(upTo(len(d.tokens)), func(i int) bool { return d.places[i].field.counts || !d.isWord(i) })
}

// rewriteWords changes all words in the same way, so that equal words stay
// equal: it gives them short names, drops a letter, or replaces a letter.
func rewriteWords(d *document) iter.Seq[Edit] {
	return func(yield func(Edit) bool) {
		words := d.freeWords()
		rewrite := func(change func(word string, f *field) string) bool {
			return yield(d.edit(func(d *draft) {
				for _, i := range words {
					d.set(i, change(d.word(i), d.places[i].field))
				}
			}))
		}
		if len(words) == 0 || !rewrite(shortNames()) {
			return
		}
		var present [128]bool
		for _, i := range words {
			for _, c := range []byte(d.word(i)) {
				present[c%128] = present[c%128] || c < 128
			}
		}
		for c := len(present) - 1; c >= 0; c-- {
			if !present[c] {
				continue
			}
			letter := string(rune(c))
			if !rewrite(func(word string, f *field) string {
				if f.length != nil || f.values.keywords() || strings.Trim(word, letter) == "" {
					return word
				}
				return strings.ReplaceAll(word, letter, "")
			}) {
				return
			}
			for choice := range simplerLetters {
				if !rewrite(func(word string, f *field) string {
					return strings.ReplaceAll(word, letter, d.shape.simplerLetter(f, letter, choice))
				}) {
					return
				}
			}
		}
	}
}

// shortNames returns a function that renames different words to a, b, c and so
// on, in the letters of their field.
func shortNames() func(string, *field) string {
	names := map[string]string{}
	return func(word string, f *field) string {
		if f.length != nil || f.values.keywords() {
			return word
		}
		if alphabet := f.values.alphabet(); names[word] == "" && len(alphabet) > 1 {
			name := ""
			for n := len(names); n > 0 || len(name) < max(f.values.shortest, 1); n /= len(alphabet) {
				name = string(alphabet[n%len(alphabet)]) + name
			}
			names[word] = name
		}
		if name := names[word]; name != "" {
			return name
		}
		return word
	}
}

// simplerLetters is how many of a field's simplest letters are tried.
const simplerLetters = 3

// simplerLetter returns the field's simplest letter, or its second or third, to
// replace the given one. A keyword keeps its letters.
func (s *Shape) simplerLetter(f *field, letter string, choice int) string {
	alphabet := []byte(f.values.alphabet())
	slices.SortFunc(alphabet, s.compareBytes)
	if choice >= len(alphabet) || f.values.keywords() && f.values.longest > 1 || s.compareBytes(alphabet[choice], letter[0]) > 0 {
		return letter
	}
	return string(alphabet[choice])
}

// simplifyLetters replaces one letter at a time with the simplest.
func simplifyLetters(d *document) iter.Seq[Edit] {
	return func(yield func(Edit) bool) {
		for _, i := range d.freeWords() {
			word, f := d.word(i), d.places[i].field
			for at := range len(word) {
				if word[at] < 128 && !yield(d.edit(func(d *draft) {
					d.set(i, word[:at]+d.shape.simplerLetter(f, word[at:at+1], 0)+word[at+1:])
				})) {
					return
				}
			}
		}
	}
}

// borrowWords replaces one word at a time with a short one from the examples.
// This helps with keywords, and with words of a set form, such as addresses.
func borrowWords(d *document) iter.Seq[Edit] {
	return func(yield func(Edit) bool) {
		for _, i := range d.freeWords() {
			if f := d.places[i].field; f.length == nil {
				seen := slices.SortedFunc(slices.Values(f.values.seen), d.shape.compare)
				if !every(seen[:min(len(seen), 2)], func(word string) bool { return yield(d.replace([]int{i}, word)) }) {
					return
				}
			}
		}
	}
}
