package intake

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// inputExtensions are those of the files that a batch keeps though they cannot be
// read. A number, as in flood.in.1, counts as none.
var inputExtensions = []string{".in", ".inp", "", ".txt", ".dat", ".csv", ".tsv", ".xlsx"}

// IsMeantAsInput reports whether a file found among others is an input, even a
// broken one, rather than a README, a program or its output. If it is not, kind may
// say what it is.
func (doc *Document) IsMeantAsInput(name string) (ok bool, kind string) {
	if slices.ContainsFunc(doc.known, doc.isClean) {
		return true, ""
	}
	extension := strings.TrimRight(strings.ToLower(path.Ext(name)), ".0123456789")
	namedAsInput := slices.Contains(inputExtensions[:2], extension)
	if err := doc.prepare(); err != nil {
		fault, isFault := errors.AsType[*puzzle.InputError](err)
		if _, isText := doc.Text(); !isFault || isText && namedAsInput { // too large, or empty
			return true, ""
		}
		return false, fault.Message
	}
	if slices.ContainsFunc(doc.known, func(p puzzle.Problem) bool { return doc.read(p, Options{}).fits() || doc.isLetterBoard(p) }) {
		return true, ""
	}
	if kind := doc.otherKind(doc.known); kind != "" {
		return false, kind
	}
	if !namedAsInput && doc.isMoveList() {
		return false, "this looks like a list of moves, not an input"
	}
	return namedAsInput || slices.Contains(inputExtensions, extension) && doc.isMostlyData(), ""
}

// isMoveList reports whether the document is what many solvers print: a line with a
// number, and a line with that many words.
func (doc *Document) isMoveList() bool {
	count, moves, _ := strings.Cut(strings.TrimSpace(string(head(doc.tidy.text))), "\n")
	return !strings.Contains(moves, "\n") && strings.TrimSpace(count) == strconv.Itoa(len(strings.Fields(moves))) && count != "1"
}

// isMostlyData reports whether at least half of the first lines are rows, numbers,
// URLs or game IDs, and no words.
func (doc *Document) isMostlyData() bool {
	balance := 0
	for line := range bytes.Lines(head(doc.tidy.text)) {
		switch line = bytes.TrimSpace(line); {
		case len(line) == 0:
		case bytes.ContainsAny(line, "0123456789#?") && !isTitle(string(line)),
			bytes.ContainsAny(line, ":/") && slices.ContainsFunc(doc.known, func(p puzzle.Problem) bool { return detects(p, line, 0) }):
			balance++
		default:
			balance--
		}
	}
	return balance >= 0
}

// otherKind says what a text is, and what to give in its place, if it is of a known
// kind that is no input of the problems.
func (doc *Document) otherKind(problems puzzle.Problems) string {
	start := bytes.TrimSpace(head(doc.source.text))
	lower := bytes.ToLower(start)
	isDetected := slices.ContainsFunc(problems, func(p puzzle.Problem) bool { return detects(p, doc.tidy.text, 0) })
	switch kind := mimetype.Detect(start); {
	case kind.Is("image/svg+xml"):
		return "this is a picture, not an input: type or paste the board as text"
	case kind.Is("text/html"), kind.Is("application/xhtml+xml"), kind.Is("text/xml"):
		return "this looks like a web page, not an input: copy the boards out of it as text"
	case kind.Is("application/json"):
		return "this is JSON, which the archive does not read: write the board as text, a row a line"
	case hasPrefix(start, "SAVEFILE:"):
		return savedGame(start)
	case isSource(lower):
		return "this looks like source code: the archive takes inputs, and `archive test` tests programs"
	case bytes.Contains(lower, []byte("/penpa-edit")) && bytes.Count(start, []byte("\n")) < maxTitleLines:
		return "this is a Penpa+ link, which the archive does not read: give the puzzle's puzz.link URL, or its clues as text, a row a line"
	case hasPrefix(lower, "http://", "https://") && !isDetected && !bytes.Contains(start, []byte("\n")):
		return "this link holds no puzzle that the archive reads, and links are never fetched: give a puzz.link URL, a game ID, or the board as text"
	}
	for _, p := range problems {
		if d := p.Describe(); doc.isOutput(d) {
			return fmt.Sprintf("this looks like an output of %s, not an input", d.Title)
		}
	}
	return ""
}

// savedGame names a file that one of Simon Tatham's puzzles has saved. Its lines
// are KEY:LENGTH:VALUE, and two of them make the game's ID.
func savedGame(text []byte) string {
	values := map[string]string{}
	for line := range strings.Lines(string(text)) {
		if parts := strings.SplitN(strings.TrimSpace(line), ":", 3); len(parts) == 3 {
			values[strings.TrimSpace(parts[0])] = Spell(parts[2])
		}
	}
	message := strings.TrimSpace(fmt.Sprintf("this is a saved game of Simon Tatham's %.20s", values["GAME"])) +
		": give its game ID instead, which the game shows under Game > Specific"
	if id := values["CPARAMS"] + ":" + values["DESC"]; values["CPARAMS"] != "" && values["DESC"] != "" && len(id) <= 400 {
		message += " (" + id + ")"
	}
	return message
}

// isSource reports whether lower-case text has a line that programs have.
func isSource(text []byte) bool {
	for line := range bytes.Lines(text) {
		if hasPrefix(bytes.TrimSpace(line), "#include", "#define", "#!/", "<?php", "using namespace", "using system",
			"import ", "package ", "def ", "fn ", "func ", "fun ", "function ", "use std", "int main", "public class", "public static") {
			return true
		}
	}
	calls := []string{"input()", "print(", "println", "printf(", "scanf(", "readline", "console.log", "stdin."}
	return slices.ContainsFunc(calls, func(call string) bool { return bytes.Contains(text, []byte(call)) })
}
