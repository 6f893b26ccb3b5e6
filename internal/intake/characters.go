package intake

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// dropped is what [plain] returns for an invisible character.
const dropped = -1

// unknown is what [nextRune] returns for a byte that is not UTF-8.
const unknown = utf8.RuneError

// nextRune returns the first character of a text. The spaces, dashes and quotation
// marks that come with pasted text are the same bytes in Windows's code pages 1250
// to 1258, so those are known whichever one Notepad saved in.
func nextRune(text []byte) (c rune, size int) {
	if c, size = utf8.DecodeRune(text); c == unknown && size == 1 {
		if i := strings.IndexByte("\xA0\x96\x97\x91\x92\x93\x94", text[0]); i >= 0 {
			c = []rune("\u00A0–—‘’“”")[i]
		}
	}
	return c, size
}

// plain returns the ASCII character that c stands for, or else c.
func plain(c rune) (rune, fix) {
	switch {
	case c < utf8.RuneSelf:
		return c, none
	case c == '。': // Chinese and Japanese input methods type these three for . , and -
		return '.', fullWidth
	case c == '、':
		return ',', fullWidth
	case c == 'ー':
		return '-', fullWidth
	case unicode.IsSpace(c):
		return ' ', oddSpaces
	case unicode.In(c, unicode.Cf, unicode.Variation_Selector):
		return dropped, invisibles
	}
	if narrow := width.LookupRune(c).Narrow(); narrow != 0 && narrow < utf8.RuneSelf {
		return narrow, fullWidth
	}
	if unicode.Is(unicode.Dash, c) {
		return '-', longDashes
	}
	return c, none
}

// punctuation says why c stands between or around cells, if it does.
func punctuation(c rune) fix {
	switch c {
	case ',', ';', '\t':
		return separators
	case '"', '\'', '“', '”', '‘', '’':
		return quotes
	case '`':
		return fences
	case '\v', '\f':
		return oddSpaces
	}
	return none
}

// sourceColumn turns a column of a tidy line into that of its source.
func sourceColumn(source []byte, column int) int {
	at := 1
	for len(source) > 0 {
		c, size := utf8.DecodeRune(source)
		if c, _ = plain(c); c != dropped {
			if column--; column == 0 {
				break
			}
		}
		source, at = source[size:], at+1
	}
	return at
}
