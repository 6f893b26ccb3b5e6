package intake

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Spell writes out the invisible characters of a text, as in "1⟨NUL⟩2". Spaces,
// tabs and line feeds stay as they are.
func Spell(text string) string {
	var spelt strings.Builder
	spelt.Grow(len(text))
	for _, c := range text {
		if ' ' <= c && c <= '~' || c == '\n' || c == '\t' { // nearly all of any input
			spelt.WriteByte(byte(c))
			continue
		}
		switch name := puzzle.InvisibleName(c); name {
		case "":
			spelt.WriteRune(c)
		case "control", "hidden", "special space":
			fmt.Fprintf(&spelt, "⟨%U⟩", c)
		default:
			spelt.WriteString("⟨" + name + "⟩")
		}
	}
	return spelt.String()
}

// An Excerpt is the line of an error, split at its column, with invisible
// characters spelled out. A long line is clipped, and has "…" where it was.
type Excerpt struct {
	Line   int
	Before string
	Mark   string // the offending character; a space at the end of the line
	After  string
}

// excerptContext is how many characters an excerpt keeps on each side.
const excerptContext = 45

// Excerpt returns the line of the document that an error is about. It reports false
// for an error about the whole file.
func (doc *Document) Excerpt(err *puzzle.InputError) (Excerpt, bool) {
	text, ok := doc.Text()
	if !ok || err.Line < 1 {
		return Excerpt{}, false
	}
	line := lineAt(text, err.Line)
	take := func(characters int) []byte {
		size := 0
		for ; characters > 0 && size < len(line); characters-- {
			_, n := utf8.DecodeRune(line[size:])
			size += n
		}
		taken := line[:size]
		line = line[size:]
		return taken
	}

	e := Excerpt{Line: err.Line, Mark: " "}
	if len(take(err.Column-1-excerptContext)) > 0 {
		e.Before = "…"
	}
	e.Before += Spell(string(take(min(err.Column-1, excerptContext))))
	if len(line) > 0 {
		e.Mark = Spell(string(take(1)))
	}
	if e.After = Spell(string(take(excerptContext))); len(line) > 0 {
		e.After += "…"
	}
	return e, true
}

// String draws the excerpt for a terminal: the line, and a marker beneath.
func (e Excerpt) String() string {
	line := strings.ReplaceAll(e.Before+e.Mark+e.After, "\t", " ")
	return fmt.Sprintf("%5d | %s\n%*s | %*s%s", e.Line, strings.TrimRight(line, " "),
		max(5, len(fmt.Sprint(e.Line))), "", columns(e.Before), "", strings.Repeat("^", columns(e.Mark)))
}

// columns returns the width of text in a terminal.
func columns(text string) int {
	n := utf8.RuneCountInString(text)
	for _, c := range text {
		if kind := width.LookupRune(c).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}
