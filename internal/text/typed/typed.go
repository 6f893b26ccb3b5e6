// Package typed cleans and checks what people type: names, notes, tags, choices
// and time zones.
package typed

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/contestarchive/contest-archive/internal/errs"
)

// Limits on what people type, in characters.
const (
	MaxName   = 255
	MaxPerson = 64
	MaxNote   = 1000
	maxTag    = 32
	maxTags   = 10
)

// Text returns text as valid UTF-8 in one normal form, without the characters
// that would steer a terminal or reorder a page.
func Text(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return r
		case unicode.IsSpace(r) && r != '\r':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\uFEFF':
			return -1
		}
		return r
	}, norm.NFC.String(strings.ToValidUTF8(text, "\uFFFD"))))
}

// OneLine is [Text], with each run of spaces and line breaks as one space.
func OneLine(text string) string { return strings.Join(strings.Fields(Text(text)), " ") }

// CheckLength refuses text of more than limit characters, and calls it what.
func CheckLength(what, text string, limit int) (string, error) {
	if n := utf8.RuneCountInString(text); n > limit {
		return "", errs.Errorf(errs.Invalid, "the %s has %d characters, and the limit is %d", what, n, limit)
	}
	return text, nil
}

// Line is [OneLine] and [CheckLength].
func Line(what, text string, limit int) (string, error) {
	return CheckLength(what, OneLine(text), limit)
}

// Name is [OneLine], and keeps the end of a name that is too long: a file deep in a folder is
// not refused for its path.
func Name(name string) string {
	runes := []rune(OneLine(name))
	if len(runes) > MaxName {
		return "…" + string(runes[len(runes)-MaxName+1:])
	}
	return string(runes)
}

// Tags splits lists at commas, and returns each tag once, in lower case.
func Tags(lists []string) ([]string, error) {
	var tags []string
	isComma := func(r rune) bool { return r == ',' || r == '，' || r == '、' }
	for typed := range strings.FieldsFuncSeq(strings.Join(lists, ","), isComma) {
		tag, err := Line("tag", strings.ToLower(typed), maxTag)
		if err != nil {
			return nil, err
		}
		if tag != "" && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
		if len(tags) > maxTags {
			return nil, errs.Errorf(errs.Invalid, "a submission takes at most %d tags", maxTags)
		}
	}
	return tags, nil
}

// Choice refuses a value that is neither empty nor one of the choices.
func Choice[Word ~string](name string, value Word, choices []Word) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	return errs.Errorf(errs.Invalid, "%s cannot be %q: choose from %s", name, value, strings.Join(words, ", "))
}

// Choose returns the choice that a value names, or the first for an empty value.
func Choose[T any](name, value string, choices []T, nameOf func(T) string) (chosen T, err error) {
	var names []string
	for _, choice := range choices {
		if value == "" || nameOf(choice) == value {
			return choice, nil
		}
		names = append(names, nameOf(choice))
	}
	return chosen, Choice(name, value, names)
}

// NameKey returns the form in which two names are the same account's. It is
// stored, so it must not change.
func NameKey(name string) string { return foldCase(OneLine(name)) }

// Fold makes texts equal that differ only in case or in how they are encoded.
// The search index stores it, so it must not change.
func Fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	return norm.NFKC.String(foldCase(text))
}

func foldCase(text string) string { return cases.Fold().String(norm.NFKC.String(text)) }
