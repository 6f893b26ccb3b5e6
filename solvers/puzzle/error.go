package puzzle

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An InputError says where an input is malformed, and why.
type InputError struct {
	// Line, Column and Case count from 1, and are zero where they do not
	// apply. Columns count characters.
	Line   int `json:"line"`
	Column int `json:"column"`
	Case   int `json:"case"`
	// Expected is what should have stood at that place.
	Expected string `json:"expected"`
	// Message is the cause in words, without the place.
	Message string `json:"message"`
}

func (e *InputError) Error() string {
	var place []string
	if e.Line > 0 {
		place = append(place, fmt.Sprint("line ", e.Line))
	}
	if e.Column > 0 {
		place = append(place, fmt.Sprint("column ", e.Column))
	}
	if e.Case > 0 {
		place = append(place, fmt.Sprint("case ", e.Case))
	}
	if place == nil {
		return e.Message
	}
	return strings.Join(place, ", ") + ": " + e.Message
}

// NameFirst names the first character of text for a message: in quotes if it
// can be seen, and in words if not.
func NameFirst(text []byte) string {
	c, size := utf8.DecodeRune(text)
	switch name := InvisibleName(c); {
	case size == 0:
		return "the end of the input"
	case c == '\n':
		return "the end of the line"
	case c == ' ':
		return "a space"
	case c == utf8.RuneError && size == 1:
		return fmt.Sprintf("the byte 0x%02X, which is not UTF-8", text[0])
	case name != "":
		return fmt.Sprintf("a %s character (%U)", name, c)
	case c >= utf8.RuneSelf: // it may look just like the character that was expected
		return fmt.Sprintf("'%c' (%U)", c, c)
	}
	return fmt.Sprintf("'%c'", c)
}

// InvisibleName returns a name for a character that leaves no mark, and "" for
// any other and for the plain space.
func InvisibleName(c rune) string {
	switch c {
	case 0:
		return "NUL"
	case '\t':
		return "tab"
	case '\n':
		return "line feed"
	case '\r':
		return "carriage return"
	case 0x1A:
		return "Ctrl-Z"
	case 0xA0, 0x202F:
		return "no-break space"
	case 0x200B:
		return "zero-width space"
	case 0xFEFF:
		return "byte order mark"
	}
	switch {
	case unicode.IsControl(c):
		return "control"
	case c != ' ' && unicode.IsSpace(c):
		return "special space"
	case !unicode.IsPrint(c), unicode.In(c, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
		return "hidden"
	}
	return ""
}
