package tester

import (
	"bytes"

	"github.com/contestarchive/contest-archive/internal/tester/compare"
)

// Compare checks an output with the default validator of ICPC problem packages. When
// the options forgive letter case or layout and the output needs that, it adds a note.
func Compare(answer, output []byte, options compare.Options) Check {
	if difference := compare.Tokens(answer, output, options); difference != nil {
		return Check{Verdict: WrongAnswer, Message: difference.Message}
	}
	check := Check{Verdict: Accepted}
	if bytes.Equal(answer, output) {
		return check
	}
	options.CaseSensitive = true
	switch {
	case compare.Tokens(answer, output, options) != nil:
		check.Note = "Only a lenient judge would accept this output: its letter case differs from the answer's."
	case !sameLines(answer, output):
		check.Note = "Only a lenient judge would accept this output: its line breaks differ from the answer's."
	}
	return check
}

// sameLines reports whether two texts with equal tokens have them on the same lines.
// Hardly any judge minds spaces at the end of a line, or blank lines at the very end.
func sameLines(a, b []byte) bool {
	a, b = bytes.TrimRight(a, " \t\r\n"), bytes.TrimRight(b, " \t\r\n")
	for len(a) > 0 || len(b) > 0 {
		var lineA, lineB []byte
		lineA, a, _ = bytes.Cut(a, []byte("\n"))
		lineB, b, _ = bytes.Cut(b, []byte("\n"))
		if countTokens(lineA) != countTokens(lineB) {
			return false
		}
	}
	return true
}

// countTokens makes no list of them, which for one long line would be many times its size.
func countTokens(line []byte) (n int) {
	for range bytes.FieldsSeq(line) {
		n++
	}
	return n
}
