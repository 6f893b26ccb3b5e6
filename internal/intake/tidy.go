package intake

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// A fix is one kind of change that tidying makes.
type fix int

const (
	none fix = iota
	fences
	blankLines
	extraSpaces
	oddSpaces
	invisibles
	fullWidth
	longDashes
	separators
	quotes
	decimals
	ctrlZ
	noFinalNewline
	fixKinds // how many there are
)

var fixNames = [fixKinds]string{
	fences:         "a Markdown fence",
	blankLines:     "blank lines",
	extraSpaces:    "extra spaces",
	oddSpaces:      "no-break or other special spaces",
	invisibles:     "zero-width characters",
	fullWidth:      "full-width characters",
	longDashes:     "long dashes",
	separators:     "a spreadsheet's separators",
	quotes:         "quotation marks",
	decimals:       "whole numbers that end in .0",
	ctrlZ:          "a closing Ctrl-Z",
	noFinalNewline: "no final newline",
}

// A tidied text has plain characters in place of the others. It keeps its source's
// lines, and drops only invisible characters, so [sourceColumn] can map a column
// back to the source.
type tidied struct {
	text     []byte
	lastLine [fixKinds]int // the last line that needed each fix, or 0
}

// tidy replaces the characters that editors and spreadsheets put in.
func tidy(source []byte, keepDecimals bool) tidied {
	t := tidied{text: make([]byte, 0, len(source))}
	source, closed := cutCtrlZ(source)
	number := 0
	for line := range bytes.Lines(source) {
		number++
		line, ended := bytes.CutSuffix(line, []byte("\n"))
		switch {
		case len(line) == 0:
			t.lastLine[blankLines] = number
		case isFence(line):
			t.lastLine[fences] = number
		default:
			start := len(t.text)
			if t.addLine(line, number); !keepDecimals && blankDecimals(t.text[start:]) {
				t.lastLine[decimals] = number
			}
		}
		if ended {
			t.text = append(t.text, '\n')
		} else {
			t.lastLine[noFinalNewline] = number
		}
	}
	if closed {
		t.lastLine[ctrlZ] = number
	}
	return t
}

// tidySize bounds the size of a tidy text, where a byte that is not UTF-8 takes three.
func tidySize(source []byte) (size int) {
	if utf8.Valid(source) {
		return len(source)
	}
	for len(source) > 0 {
		c, n := utf8.DecodeRune(source)
		source, size = source[n:], size+utf8.RuneLen(c)
	}
	return size
}

// cutCtrlZ removes the mark with which DOS tools end a file.
func cutCtrlZ(text []byte) ([]byte, bool) {
	end := len(bytes.TrimRight(text, "\x1A \t\n"))
	if i := bytes.IndexByte(text[end:], 0x1A); i >= 0 {
		return text[:end+i], true
	}
	return text, false
}

func (t *tidied) addLine(line []byte, number int) {
	switch {
	case len(bytes.TrimSpace(line)) == 0:
		t.lastLine[blankLines] = number
	case line[0] == ' ', line[len(line)-1] == ' ', bytes.Contains(line, []byte("  ")):
		t.lastLine[extraSpaces] = number
	}
	inID := false // a comma between the parts of a game ID separates no cells
	for len(line) > 0 {
		c, size := nextRune(line)
		line = line[size:]
		if '-' <= c && c <= '9' { // most of any input
			t.text = append(t.text, byte(c))
			continue
		}
		c, found := plain(c)
		if found != none {
			t.lastLine[found] = number
		}
		kept := c == ',' && inID && len(line) > 0 && isDigit(line[0])
		if found := punctuation(c); found != none && !kept {
			c, t.lastLine[found] = ' ', number
		}
		inID = c == ':' || inID && c != ' '
		if c != dropped {
			t.text = utf8.AppendRune(t.text, c)
		}
	}
}

// blankDecimals overwrites the ".0" that pandas and its like put after each
// whole number of a padded table, and reports whether there was any.
func blankDecimals(line []byte) (found bool) {
	if !bytes.Contains(line, []byte(".0")) {
		return false
	}
	for word := range bytes.SplitSeq(line, []byte(" ")) {
		tail := bytes.TrimLeft(word, "0123456789")
		if len(tail) < len(word) && hasPrefix(tail, ".0") && len(bytes.TrimLeft(tail[1:], "0")) == 0 {
			for i := range tail {
				tail[i] = ' '
			}
			found = true
		}
	}
	return found
}

// isFence reports whether a line opens or closes a Markdown code block.
func isFence(line []byte) bool {
	line = bytes.TrimSpace(line)
	if !hasPrefix(line, "```", "~~~") {
		return false
	}
	language := bytes.TrimLeft(line, "`~ ")
	return len(language) == 0 || len(language) < 16 && unicode.IsLetter(rune(language[0]))
}

// lineAt returns a line of text, counted from 1, without its line end.
func lineAt(text []byte, number int) []byte {
	for line := range bytes.Lines(text) {
		if number--; number == 0 {
			return bytes.TrimSuffix(line, []byte("\n"))
		}
	}
	return nil
}

// lineNumber returns the line, counted from 1, that holds an offset.
func lineNumber(text []byte, offset int) int { return bytes.Count(text[:offset], []byte("\n")) + 1 }

// skipSpacing returns the first offset from start on that holds a visible character.
func skipSpacing(text []byte, start int) int {
	return len(text) - len(bytes.TrimLeft(text[start:], " \n"))
}
