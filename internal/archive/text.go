package archive

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Limits on what people type, in characters.
const (
	MaxName      = 255
	MaxSubmitter = 64
	MaxNote      = 1000
	maxTag       = 32
	maxTags      = 10
)

// tidy returns text as valid UTF-8 in one normal form, without the characters
// that would steer a terminal or reorder a page.
func tidy(text string) string {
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

func oneLine(text string) string { return strings.Join(strings.Fields(tidy(text)), " ") }

func checkLength(what, text string, limit int) (string, error) {
	if n := utf8.RuneCountInString(text); n > limit {
		return "", Errorf(Invalid, "the %s has %d characters, and the limit is %d", what, n, limit)
	}
	return text, nil
}

func cleanLine(what, text string, limit int) (string, error) {
	return checkLength(what, oneLine(text), limit)
}

// cleanName keeps the end of a name that is too long: a file deep in a folder is
// not refused for its path.
func cleanName(name string) string {
	runes := []rune(oneLine(name))
	if len(runes) > MaxName {
		return "…" + string(runes[len(runes)-MaxName+1:])
	}
	return string(runes)
}

// cleanTags splits lists at commas, and returns each tag once, in lower case.
func cleanTags(lists []string) ([]string, error) {
	var tags []string
	isComma := func(r rune) bool { return r == ',' || r == '，' || r == '、' }
	for typed := range strings.FieldsFuncSeq(strings.Join(lists, ","), isComma) {
		tag, err := cleanLine("tag", strings.ToLower(typed), maxTag)
		if err != nil {
			return nil, err
		}
		if tag != "" && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
		if len(tags) > maxTags {
			return nil, Errorf(Invalid, "a submission takes at most %d tags", maxTags)
		}
	}
	return tags, nil
}
