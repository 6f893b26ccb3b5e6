package templates

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// capital starts a text with a capital letter.
func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// sentence dresses a message in the style of Go's errors for a page.
func sentence(text string) string {
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".?!") {
		return capital(text)
	}
	return capital(text) + "."
}

// words turns a name such as "wrong-answer" into "Wrong answer".
func words[Name ~string](name Name) string {
	return capital(strings.ReplaceAll(string(name), "-", " "))
}

// number writes a count with commas between its thousands.
func number[N int | int64](n N) string {
	text := strconv.FormatInt(int64(n), 10)
	for at := len(text) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// counted writes a count with its noun, such as "1 case" or "100,000 cases".
func counted[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}

func fileSize(bytes int64) string {
	switch {
	case bytes < 1<<10:
		return counted(bytes, "byte")
	case bytes < 1<<20:
		return fmt.Sprintf("%.1f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}
