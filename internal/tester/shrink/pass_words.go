package shrink

import (
	"iter"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// freeWords returns the tokens that are words and count nothing.
func (d *document) freeWords() []int {
	return slices.DeleteFunc(upTo(len(d.Tokens)), func(i int) bool { return d.Places[i].Field.Counts || !d.IsWord(i) })
}

// rewriteWords changes all words in the same way, so that equal words stay
// equal: it gives them short names, drops a letter, or replaces a letter.
func rewriteWords(d *document) iter.Seq[Edit] {
	return func(yield func(Edit) bool) {
		words := d.freeWords()
		rewrite := func(change func(word string, f *rules.Field) string) bool {
			return yield(d.edit(func(d *draft) {
				for _, i := range words {
					d.set(i, change(d.Word(i), d.Places[i].Field))
				}
			}))
		}
		if len(words) == 0 || !rewrite(shortNames()) {
			return
		}
		var present [128]bool
		for _, i := range words {
			for _, c := range []byte(d.Word(i)) {
				present[c%128] = present[c%128] || c < 128
			}
		}
		for c := len(present) - 1; c >= 0; c-- {
			if !present[c] {
				continue
			}
			letter := string(rune(c))
			if !rewrite(func(word string, f *rules.Field) string {
				if f.Length != nil || f.Choices != nil || strings.Trim(word, letter) == "" {
					return word
				}
				return strings.ReplaceAll(word, letter, "")
			}) {
				return
			}
			for choice := range simplerLetters {
				if !rewrite(func(word string, f *rules.Field) string {
					return strings.ReplaceAll(word, letter, simplerLetter(f, letter, choice))
				}) {
					return
				}
			}
		}
	}
}

// shortNames returns a function that renames different words to a, b, c and so
// on, in the letters of their field.
func shortNames() func(string, *rules.Field) string {
	names := map[string]string{}
	return func(word string, f *rules.Field) string {
		if f.Length != nil || f.Choices != nil {
			return word
		}
		if alphabet := f.Alphabet; names[word] == "" && len(alphabet) > 1 {
			name := ""
			for n := len(names); n > 0 || len(name) < max(f.Shortest, 1); n /= len(alphabet) {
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
func simplerLetter(f *rules.Field, letter string, choice int) string {
	alphabet := []byte(f.Alphabet)
	slices.SortFunc(alphabet, compareBytes)
	if choice >= len(alphabet) || f.Choices != nil || compareBytes(alphabet[choice], letter[0]) > 0 {
		return letter
	}
	return string(alphabet[choice])
}

// simplifyLetters replaces one letter at a time with the simplest.
func simplifyLetters(d *document) iter.Seq[Edit] {
	return func(yield func(Edit) bool) {
		for _, i := range d.freeWords() {
			word, f := d.Word(i), d.Places[i].Field
			for at := range len(word) {
				if word[at] < 128 && !yield(d.edit(func(d *draft) {
					d.set(i, word[:at]+simplerLetter(f, word[at:at+1], 0)+word[at+1:])
				})) {
					return
				}
			}
		}
	}
}

// chooseKeywords replaces one keyword at a time with a simpler one.
func chooseKeywords(d *document) iter.Seq[Edit] {
	return func(yield func(Edit) bool) {
		for _, i := range d.freeWords() {
			choices := slices.SortedFunc(slices.Values(d.Places[i].Field.Choices), compare)
			if !every(choices[:min(len(choices), 2)], func(word string) bool { return yield(d.replace([]int{i}, word)) }) {
				return
			}
		}
	}
}
