package edit

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// failureWords are what a failure offers for a string in the source.
type failureWords struct {
	given, expected string   // the first words that differ
	all             []string // the first few of the expected output, and of the input
}

// isPlainWord reports whether a word is short, and can stand between quotes as it is.
func isPlainWord(word string) bool {
	return len(word) <= 30 && !strings.ContainsAny(word, `\"'`) && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsPrint(r) })
}

func wordsOf(h Hints) (w failureWords) {
	const most = 6
	expected, given := strings.Fields(h.Expected), strings.Fields(h.Given)
	for i := range min(len(expected), len(given)) {
		if expected[i] != given[i] {
			if isPlainWord(expected[i]) {
				w.given, w.expected = given[i], expected[i]
			}
			break
		}
	}
	for _, words := range [][]string{expected, strings.Fields(h.Input)} {
		room := len(w.all) + most
		for _, text := range words {
			if len(w.all) < room && isPlainWord(text) && strings.Trim(text, "-0123456789") != "" && !slices.Contains(w.all, text) {
				w.all = append(w.all, text)
			}
		}
	}
	return w
}

var simpleString = regexp.MustCompile(`\A(?:"[^"\n]{0,60}"|'[^'\n]{0,60}')\z`)

// content returns what is between a token's quotes, if it is a short, plain string.
func (s *Source) content(i int) (string, bool) {
	if t := s.at(i); t.class == quoted && simpleString.MatchString(t.text) {
		return t.text[1 : len(t.text)-1], true
	}
	return "", false
}

func (s *Source) within(i int, content string) splice {
	return splice{s.at(i).start + 1, s.at(i).end - 1, content}
}

func (m *maker) editString(i int) {
	old, ok := m.content(i)
	if !ok || old == "__main__" {
		return
	}
	to := func(k kind, content string) {
		if m.language == python || m.at(i).text[0] == '"' || len(content) == 1 {
			m.add(k, m.within(i, content))
		}
	}
	if w := m.words; w.expected != "" {
		to(respell, strings.Replace(old, w.given, w.expected, 1))
		// The string may be only a part of the word, or have a slip that shows in it.
		wrong, right := difference(w.given, w.expected)
		if wrong != "" {
			to(respell, strings.Replace(old, wrong, right, 1))
		} else {
			to(otherString, right+old)
			to(otherString, old+right)
		}
	}
	for _, other := range []string{"", strings.TrimSpace(old), strings.ToLower(old), strings.ToUpper(old)} {
		if !strings.Contains(other, `\`) {
			to(otherString, other)
		}
	}
	if old == "" {
		to(otherString, " ")
	}
	for _, text := range m.words.all {
		if len(old) != 1 {
			to(otherString, text)
			continue
		}
		for _, letter := range text {
			to(otherString, string(letter))
		}
	}
}

// difference returns two words without what they share at either end.
func difference(a, b string) (string, string) {
	x, y := []rune(a), []rune(b)
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	return string(x), string(y)
}

var letters = regexp.MustCompile(`\\.|\pL{2,}`)

// respellAll gives every printed word the expected capitals at once, as when a program
// has YES and NO for Yes and No.
func (m *maker) respellAll() {
	w := m.words
	if w.expected == "" || !strings.EqualFold(w.given, w.expected) {
		return
	}
	title := func(text string) string {
		first := string([]rune(text)[:1])
		return strings.ToUpper(first) + strings.ToLower(text[len(first):])
	}
	styles := []func(string) string{strings.ToUpper, strings.ToLower, title}
	styleOf := func(text string) int {
		return slices.IndexFunc(styles, func(style func(string) string) bool { return style(text) == text })
	}
	from, to := styleOf(w.given), styleOf(w.expected)
	if to < 0 {
		return
	}
	var splices []splice
	for i := range m.tokens {
		if old, ok := m.content(i); ok && (m.prints(i) || m.at(i-1).is("=", "return", "else", "?", ":")) && !strings.Contains(old, "%") {
			splices = append(splices, m.within(i, letters.ReplaceAllStringFunc(old, func(text string) string {
				if text[0] == '\\' || styleOf(text) != from {
					return text
				}
				return styles[to](text)
			})))
		}
	}
	m.add(respell, splices...)
}
