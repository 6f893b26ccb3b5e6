package puzzle

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"unicode/utf8"
)

// A Reader splits an input into tokens. Any run of white space separates two,
// because judge sites print samples on one line and people paste them so.
type Reader struct {
	// Strict makes input beyond the contest's limits an error, not a note.
	Strict bool

	text         []byte
	offset       int
	current      int      // the case being read, from 1
	noted        []string // the limits and the kinds of remark that have a note
	noLimitNotes bool
	notes        []string
	layout       Layout
	cells        []byte // the last Row, if its cells had to be joined
	room         []byte // what is left of a Window, for Alloc
}

// A Layout says how the spacing of a text differed from the contest's. It is
// the zero value for a clean input.
type Layout struct {
	Loose  bool // a gap was more than one space or one line feed
	Inline bool // a row did not start its line
	Spaced bool // a row had spaces between its cells
}

// A Token is a run of characters without white space.
type Token struct {
	Text   []byte
	Offset int // of its first byte in the input
}

// Slice returns the part of a token from byte i up to byte j.
func (t Token) Slice(i, j int) Token { return Token{t.Text[i:j], t.Offset + i} }

// Cut splits a token round the first separator, as [bytes.Cut] does.
func (t Token) Cut(separator string) (before, after Token, found bool) {
	i, end := bytes.Index(t.Text, []byte(separator)), len(t.Text)
	if i < 0 {
		return t, t.Slice(end, end), false
	}
	return t.Slice(0, i), t.Slice(i+len(separator), end), true
}

// NewReader returns a Reader of UTF-8 text.
func NewReader(text []byte) *Reader { return &Reader{text: text} }

// NewReaderAt returns a Reader that starts at an offset, and counts lines from
// the top of the text.
func NewReaderAt(text []byte, offset int) *Reader { return &Reader{text: text, offset: offset} }

// Notes returns what the contest would not have allowed in the text so far, and
// what a format has noted.
func (r *Reader) Notes() []string { return r.notes }

// Layout returns how the text so far was laid out.
func (r *Reader) Layout() Layout { return r.layout }

// Fork returns a Reader for looking ahead: it goes on from the same place, and
// leaves r as it is.
func (r *Reader) Fork() *Reader {
	return &Reader{text: r.text, offset: r.offset, current: r.current}
}

// More reports whether another token follows.
func (r *Reader) More() bool {
	start, end := r.offset, r.offset
	for end < len(r.text) && isSpace(r.text[end]) {
		end++
	}
	if end > start && (end > start+1 || start == 0 || r.text[start] != '\n' && r.text[start] != ' ') {
		r.layout.Loose = true
	}
	r.offset = end
	return end < len(r.text)
}

// Rest returns the text that has not been read, for a parser that can take a
// clean stretch of it faster than a token at a time.
func (r *Reader) Rest() []byte { return r.text[r.offset:] }

// Skip passes over the first n bytes of [Reader.Rest].
func (r *Reader) Skip(n int) { r.offset += n }

// Alloc returns n zero bytes for the case being read to keep.
func (r *Reader) Alloc(n int) []byte {
	if n > len(r.room) {
		return make([]byte, n)
	}
	taken := r.room[:n:n]
	r.room = r.room[n:]
	clear(taken)
	return taken
}

// StartsLine reports whether only spaces stand before offset on its line.
func (r *Reader) StartsLine(offset int) bool {
	for offset > 0 && isBlank(r.text[offset-1]) {
		offset--
	}
	return offset == 0 || isSpace(r.text[offset-1])
}

// End returns the offset just after the input's last token.
func (r *Reader) End() int { return len(bytes.TrimRight(r.text, " \t\r\n\v\f")) }

func (r *Reader) next() (Token, bool) {
	if !r.More() {
		return Token{}, false
	}
	t := Token{r.text[r.offset:], r.offset}
	t.Text = t.Text[:tokenLength(t.Text)]
	r.offset += len(t.Text)
	return t, true
}

// tokenLength returns the offset of the first white space in text, or its length.
func tokenLength(text []byte) (n int) {
	// Pass over eight bytes at a time while all are from '!' to 0xA0.
	const each = 0x0101010101010101
	for n+8 <= len(text) && (binary.LittleEndian.Uint64(text[n:])-'!'*each)&(0x80*each) == 0 {
		n += 8
	}
	for n < len(text) && !isSpace(text[n]) {
		n++
	}
	return n
}

// Token returns the next token; expected says what it should be.
func (r *Reader) Token(expected string) (Token, error) {
	t, ok := r.next()
	if !ok {
		return t, r.Errorf(r.End(), expected, "the input ends where %s was expected", expected)
	}
	return t, nil
}

// Number reads a whole number from least to most, and returns its offset too.
// The unit words the limit, as in "the limit of 128 cells a side".
func (r *Reader) Number(expected string, least, most int, unit string) (n, offset int, err error) {
	t, err := r.Token(expected)
	if err != nil {
		return 0, 0, err
	}
	n, err = r.ParseNumber(t, expected, least, most, unit)
	return n, t.Offset, err
}

// ParseNumber is [Reader.Number] for a token that has been read.
func (r *Reader) ParseNumber(t Token, expected string, least, most int, unit string) (int, error) {
	if len(t.Text) == 0 {
		return 0, r.Unexpected(t.Offset, expected)
	}
	n := 0
	for i, c := range t.Text {
		if c < '0' || c > '9' {
			return 0, r.Unexpected(t.Offset+i, expected)
		}
		n = min(n*10+int(c-'0'), most+1)
	}
	switch {
	case n > most:
		return 0, r.Errorf(t.Offset, expected, "%.20s is past the limit of %d %s", t.Text, most, unit)
	case n < least:
		return 0, r.Errorf(t.Offset, expected, "%s must be at least %d", expected, least)
	}
	return n, nil
}

// Only returns an error about the first character of t that is not allowed.
func (r *Reader) Only(t Token, allowed, expected string) error {
	if rest := bytes.TrimLeft(t.Text, allowed); len(rest) > 0 {
		return r.Unexpected(t.Offset+len(t.Text)-len(rest), expected)
	}
	return nil
}

// Beyond reports something that the archive can judge but the contest would
// not allow: an error when r is strict, and otherwise one note for each limit.
func (r *Reader) Beyond(offset int, allowed, found string) error {
	if r.Strict {
		return r.Errorf(offset, allowed, "%s, where the contest allows %s", found, allowed)
	}
	if !r.noLimitNotes && !slices.Contains(r.noted, allowed) {
		r.noted = append(r.noted, allowed)
		subject := "this input"
		if r.current > 0 {
			subject = fmt.Sprint("case ", r.current)
		}
		r.notes = append(r.notes, fmt.Sprintf("The contest would not allow this: it takes %s, and %s has %s.", allowed, subject, found))
	}
	return nil
}

// Notef adds a note on how the text was read, unless there is one with this format
// string already.
func (r *Reader) Notef(format string, args ...any) {
	if !slices.Contains(r.noted, format) {
		r.noted, r.notes = append(r.noted, format), append(r.notes, fmt.Sprintf(format, args...))
	}
}

// Unexpected returns an error about the character at offset.
func (r *Reader) Unexpected(offset int, expected string) error {
	return r.Errorf(offset, expected, "%s expected, found %s", expected, NameFirst(r.text[offset:]))
}

// Errorf returns an [*InputError] about the place at offset.
func (r *Reader) Errorf(offset int, expected, format string, args ...any) error {
	line, column := r.locate(offset)
	return &InputError{Line: line, Column: column, Case: r.current, Expected: expected, Message: fmt.Sprintf(format, args...)}
}

// locate counts lines only when there is an error, which keeps reading cheap.
func (r *Reader) locate(offset int) (line, column int) {
	before := r.text[:offset]
	start := bytes.LastIndexByte(before, '\n') + 1
	return bytes.Count(before, []byte{'\n'}) + 1, utf8.RuneCount(before[start:]) + 1
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// isBlank reports whether c is white space within a line.
func isBlank(c byte) bool { return c == ' ' || c == '\t' }
