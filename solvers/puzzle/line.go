package puzzle

import "bytes"

// A Line is the rest of a line, without the spaces at its ends. It is for the
// formats in which line breaks mean something.
type Line struct {
	Token
	Above      []byte // the nearest line above that is not blank; empty if there is none
	AfterBlank bool   // a blank line stands between the two
}

// Line reads from the next token to the end of its line. It reports false at the
// end of the input.
func (r *Reader) Line() (Line, bool) {
	if !r.More() {
		return Line{}, false
	}
	start := r.offset
	text, _, _ := bytes.Cut(r.text[start:], []byte("\n"))
	r.offset += len(text)
	before := bytes.TrimRight(r.text[:start], " \t\r\n\v\f")
	return Line{
		Token:      Token{bytes.TrimRight(text, " \t\r\v\f"), start},
		Above:      bytes.TrimSpace(before[bytes.LastIndexByte(before, '\n')+1:]),
		AfterBlank: bytes.Count(r.text[len(before):start], []byte("\n")) > 1,
	}, true
}
