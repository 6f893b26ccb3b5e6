// Package wording writes sizes and text in the same way for pages and terminals.
package wording

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// Size writes a number of bytes, such as "1 MiB" or "3.4 MiB".
func Size(bytes int64) string {
	return strings.Replace(humanize.IBytes(uint64(bytes)), ".0 ", " ", 1)
}

// Capital starts a text with a capital letter.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Printable drops the characters that could steer a terminal. It keeps line breaks and tabs.
func Printable(text string) string { return withoutControls(text, "\n\t") }

// PrintableLine is [Printable] for a text that must stay on one line of a table.
func PrintableLine(text string) string { return withoutControls(text, "") }

func withoutControls(text, kept string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) && !strings.ContainsRune(kept, c) {
			return -1
		}
		return c
	}, text)
}
