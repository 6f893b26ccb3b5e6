package ui

import (
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/contestarchive/contest-archive/internal/text/wording"
)

// Capital starts a text with a capital letter.
func Capital(text string) string { return wording.Capital(text) }

// Sentence gives an error's message a capital letter and a full stop.
func Sentence(text string) string {
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".?!") {
		return Capital(text)
	}
	return Capital(text) + "."
}

// Words turns a name such as "wrong-answer" into "Wrong answer".
func Words[Name ~string](name Name) string {
	return Capital(strings.ReplaceAll(string(name), "-", " "))
}

// Number writes a count with commas between its thousands.
func Number[N int | int64](n N) string { return humanize.Comma(int64(n)) }

// Counted writes a count with its noun, such as "1 case" or "100,000 cases".
func Counted[N int | int64](n N, noun string) string { return wording.Counted(int(n), noun) }

// FileSize writes a size such as "1.5 KiB".
func FileSize(bytes int64) string { return wording.Size(bytes) }

// FileNames names a few files, or counts many.
func FileNames(names []string) string {
	if len(names) > 3 {
		return "the " + Counted(len(names), "file")
	}
	return strings.Join(names, ", ")
}
