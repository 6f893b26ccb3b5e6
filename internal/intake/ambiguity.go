package intake

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// checkAmbiguity returns a reading in a detected format if nothing speaks against
// it, and otherwise a likelier one, or an error that names both. Only a format
// with no header needs this: it can fit a text that was meant otherwise.
func (doc *Document) checkAmbiguity(p puzzle.Problem, got reading, options Options) reading {
	if got.err != nil || got.format == nil || options.From != "" {
		return got
	}
	text := doc.tidy.text
	if word, end, ok := wordAbove(text, got.start); ok && !got.late {
		// Above boards of another size, it can only be their title.
		below := readText(p, text, end, options, false)
		if next, _ := firstLine(text, end); below.err != nil || len(next) == len(word) {
			return reading{err: malformed("this has two readings, as “%s” could be a title or colours: delete that line, or keep it with --from %s",
				word, got.format.Name)}
		}
		got = below
	}
	if got.layout.Spaced || got.late {
		if line := lineWithGap(doc.source.text, bytes.Count(text[:got.start], []byte("\n"))); line > 0 {
			return reading{err: malformed("line %d has an empty cell between two others: fill it in, or put boards below one another, each after its size", line)}
		}
	}
	if got.late || got.format.Single || !startsWithOneBoard(p, text, got.start, options) {
		return got
	}
	boards, flag := doc.readFallback(p, options), ""
	if first, _ := firstLine(text, got.start); boards.err == nil && len(first) > 4 {
		return boards // lines may come in fours by chance, but not in nines or sixteens
	} else if boards.err == nil {
		flag = " (or --from " + boards.format.Name + ")"
	}
	return reading{err: malformed("this has two readings, so pick one: boards between blank lines, which need a first line with their number "+
		"and each its size%s, or %s", flag, got.asChoice())}
}

// firstLine returns the next line that is not blank, without its spaces, and the
// offset of the line after it.
func firstLine(text []byte, start int) (line string, end int) {
	first, rest, _ := bytes.Cut(bytes.TrimLeft(text[start:], " \n"), []byte("\n"))
	return string(bytes.ReplaceAll(first, []byte(" "), nil)), len(text) - len(rest)
}

// wordAbove returns a first line such as "Day1" or "pc19": letters and perhaps a
// number, in mixed case or above lines that have no letter.
func wordAbove(text []byte, start int) (word string, end int, ok bool) {
	word, end = firstLine(text, start)
	letters := strings.TrimRight(word, "0123456789")
	if len(letters) < 2 || len(word) > 24 || strings.ContainsFunc(letters, isNotLetter) || len(bytes.TrimSpace(text[end:])) == 0 {
		return "", 0, false
	}
	mixed := strings.ContainsFunc(letters, unicode.IsUpper) && strings.ContainsFunc(letters, unicode.IsLower)
	return word, end, mixed || !bytes.ContainsFunc(text[end:], unicode.IsLetter)
}

var emptyCell = regexp.MustCompile(`[^,;\t "][ "]*[,;\t][ "]*[,;\t][,;\t "]*[^,;\t "]`)

// lineWithGap returns the first line, after some, in which a spreadsheet has left
// a cell empty between two others, or 0.
func lineWithGap(text []byte, after int) int {
	number := 0
	for line := range bytes.Lines(text) {
		if number++; number > after && bytes.ContainsAny(line, ",;\t") && emptyCell.Match(bytes.TrimSpace(line)) {
			return number
		}
	}
	return 0
}

// startsWithOneBoard reports whether the lines before the first blank one are a
// whole board in a format that holds just one, with more after them.
func startsWithOneBoard(p puzzle.Problem, text []byte, start int, options Options) bool {
	end := skipSpacing(text, start)
	for line := range bytes.Lines(text[end:]) {
		if len(bytes.TrimSpace(line)) == 0 {
			break
		}
		end += len(line)
	}
	return len(bytes.TrimSpace(text[end:])) > 0 && slices.ContainsFunc(puzzle.Formats(p), func(f puzzle.Format) bool {
		return f.Single && f.Detect(puzzle.NewReaderAt(text[:end], start)) && parse(p, &f, text[:end], start, options).err == nil
	})
}
