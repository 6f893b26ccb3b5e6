package puzzle

import (
	"fmt"
	"strings"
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
