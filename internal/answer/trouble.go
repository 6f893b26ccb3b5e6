package answer

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/text/charset"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Trouble is something wrong with an output besides its answers.
type Trouble struct {
	Kind    string `json:"kind"`
	Message string `json:"message"` // one or two sentences
}

// The kinds of [Trouble].
const (
	endsEarly   = "ends-early"
	runsOn      = "runs-on"
	debugText   = "debug-text"
	nulBytes    = "nul-bytes"
	crashed     = "crash"
	printedList = "printed-list"
	noSpaces    = "no-spaces"
	lineLength  = "line-length"
)

func (out output) troubles(expected []string, shares [][]token, whole bool) []Trouble {
	troubles := []Trouble{}
	add := func(kind, format string, args ...any) {
		troubles = append(troubles, Trouble{kind, fmt.Sprintf(format, args...)})
	}
	if i := slices.IndexFunc(out.tokens, token.isNUL); i >= 0 {
		add(nulBytes, "Line %d holds NUL bytes, which most editors hide. Look for a buffer that is printed past its end. "+
			"If the file is in another encoding, %s.", out.tokens[i].line, charset.Advice)
	}
	if list := out.asList(expected); list != nil && whole {
		return append(troubles, *list)
	}
	if t := out.foreign; t != nil {
		advice := "If it is debug text, print it to standard error."
		if len(out.answers) == out.wanted && firstDiffering(out.answers, expected) < 0 {
			advice = "Without the debug text, every answer is right."
		}
		add(debugText, "Line %d holds %q, which is no part of an answer. %s", t.line, t.shown(), advice)
	}

	// A case that took the difference in the middle has its own comparison.
	last, lengths := len(expected)-1, out.wrongLengths(expected)
	switch lacking := len(strings.Fields(expected[last])) - answerTokens(shares[last]); {
	case !whole:
		add(runsOn, "The output runs on far past the length of a right one, so only its start was read.")
	case out.crash != nil:
		full := 0
		for left := len(out.answers); full <= last && left >= len(strings.Fields(expected[full])); full++ {
			left -= len(strings.Fields(expected[full]))
		}
		add(crashed, "The program crashed, with %d of %s answered. Its report starts in line %d, and says: %s",
			full, puzzle.Count(len(expected), "case"), out.crash.first, shown(out.crash.reason, 200))
	case lengths != nil:
		troubles = append(troubles, *lengths)
	case len(out.tokens) == 0:
		add(endsEarly, "The output is empty. The program may have crashed, or written somewhere else.")
	case lacking > 0 && len(out.answers) < out.wanted:
		full := last
		for full > 0 && answerTokens(shares[full-1]) < len(strings.Fields(expected[full-1])) {
			full--
		}
		add(endsEarly, "The output ends early: it answers %d of %s in full.", full, puzzle.Count(len(expected), "case"))
	case lacking < 0 && len(out.answers) > out.wanted:
		t := out.answers[len(out.answers)+lacking]
		add(runsOn, "The output runs on after the last answer, from %q in line %d.", t.shown(), t.line)
	}
	return troubles
}

func answerTokens(share []token) int {
	n := 0
	for _, t := range share {
		if !t.stray {
			n++
		}
	}
	return n
}

// strictness says what a judge that compares bytes would object to.
func strictness(given []byte, text string, expected []string, accepted bool) []string {
	notes := []string{}
	note := func(found bool, what string) {
		if found {
			notes = append(notes, "A stricter judge would object: "+what+".")
		}
	}
	if unpack.IsPacked(given) {
		note(true, "the output is compressed")
	} else {
		note(bytes.HasPrefix(given, []byte("\uFEFF")), "the output starts with a byte order mark")
		note(bytes.HasPrefix(given, []byte("\xFF\xFE")) || bytes.HasPrefix(given, []byte("\xFE\xFF")), "the output is saved as UTF-16")
		note(bytes.Contains(given, []byte("\r")), "lines end in a carriage return")
	}
	note(strings.ContainsFunc(text, func(c rune) bool { return c == endOfFileMark || c >= utf8.RuneSelf && isSpacing(c) }),
		"the output holds invisible characters")
	if !accepted {
		return notes // the rest compare the layout of equal tokens
	}

	want := strings.Join(expected, "")
	note(!slices.Equal(strings.FieldsFunc(text, isSpacing), strings.Fields(want)), "the letter case differs")
	if strings.EqualFold(text+"\n", want) {
		note(true, "the last line has no line end")
	} else {
		note(!strings.EqualFold(text, want), "the spacing or the line breaks differ")
	}
	return notes
}
