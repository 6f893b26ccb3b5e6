package answer

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// ReadMoves reads a list of moves for each of n cases, a line for each. The
// list of a single case may take many lines.
func ReadMoves(given []byte, n int) ([][]byte, error) {
	lines, err := findLists(given, n)
	if err != nil {
		return nil, err
	}
	return parseLists(lines, func(_ int, text string) ([]byte, error) { return ParseMoves(text) })
}

// ReadGames is [ReadMoves] for a solver's output, on boards that have so many
// colours each. A line may also start with its board's number, hold its game's length
// before or after it, spell the colours past 9 as numbers, or be a line of
// "archive solve --json".
func ReadGames(given []byte, colours []int) ([][]byte, error) {
	lines, err := findLists(given, len(colours))
	if err != nil {
		first, _, _ := strings.Cut(strings.TrimSpace(decode(given)), "\n")
		return nil, fmt.Errorf("%w; every line must be a game, and the first line is %.40q", err, strings.TrimSpace(first))
	}
	return parseLists(withoutBoardNumbers(lines, colours), func(i int, text string) ([]byte, error) {
		moves, err := parseGame(text, colours[i])
		if len(moves) > puzzle.MaxMoves {
			return nil, fmt.Errorf("%d moves are past the limit of %d", len(moves), puzzle.MaxMoves)
		}
		return moves, err
	})
}

// A listLine is the line that holds a case's moves.
type listLine struct {
	number int
	text   string
}

// findLists finds the line of each of n cases.
func findLists(given []byte, n int) ([]listLine, error) {
	byLine, last := map[int][]byte{}, 0
	for t := range tokens(decode(given)) {
		if last = t.line; n == 1 {
			last = 1
		}
		if byLine[last] = append(append(byLine[last], t.text...), ' '); len(byLine) > n {
			return nil, fmt.Errorf("line %d: a surplus list of moves for %s", t.line, puzzle.Count(n, "case"))
		}
	}
	// A blank line is a game of no moves, unless every case has a list without it.
	numbers := slices.Sorted(maps.Keys(byLine))
	if len(numbers) < n && last > n {
		return nil, fmt.Errorf("%s of moves for %s: give each case one line", puzzle.Count(len(numbers), "list"), puzzle.Count(n, "case"))
	}
	lines := make([]listLine, n)
	for i := range lines {
		number := i + 1
		if len(numbers) == n {
			number = numbers[i]
		}
		lines[i] = listLine{number, string(byLine[number])}
	}
	return lines, nil
}

func parseLists(lines []listLine, parse func(i int, text string) ([]byte, error)) (lists [][]byte, err error) {
	lists = make([][]byte, len(lines))
	for i, line := range lines {
		if lists[i], err = parse(i, line.text); err != nil {
			return nil, fmt.Errorf("line %d: %w", line.number, err)
		}
	}
	return lists, nil
}

// withoutBoardNumbers drops the first words of the lines if they count 1, 2, 3 or
// 0, 1, 2, unless they could as well be the first moves.
func withoutBoardNumbers(lines []listLine, colours []int) []listLine {
	if len(lines) < 2 {
		return lines
	}
	from := 1
	if strings.HasPrefix(lines[0].text, "0") {
		from = 0
	}
	rest, couldBeMoves := slices.Clone(lines), true
	for i, line := range lines {
		after, ok := strings.CutPrefix(line.text, strconv.Itoa(from+i))
		if !ok || strings.IndexAny(after, " ,;:.") != 0 {
			return lines
		}
		rest[i].text = strings.TrimLeft(after, " ,;:.")
		_, plain := colourNumbers(wordsOf(line.text), colours[i])
		couldBeMoves = couldBeMoves && plain
	}
	if couldBeMoves {
		return lines
	}
	return rest
}

func wordsOf(line string) []string {
	return strings.FieldsFunc(norm.NFKC.String(line), func(c rune) bool { return strings.ContainsRune(` ,;[](){}"'`, c) })
}

func parseGame(line string, colours int) ([]byte, error) {
	var finding struct{ Moves []int }
	if strings.HasPrefix(line, `{"`) && json.Unmarshal([]byte(line), &finding) == nil && finding.Moves != nil {
		line = fmt.Sprint(finding.Moves)
	}
	words := withoutLength(wordsOf(line), colours)
	// A lone word is always a character a move.
	if moves, ok := colourNumbers(words, colours); ok && len(words) > 1 {
		return moves, nil
	}
	return ParseMoves(strings.Join(words, ""))
}

// colourNumbers reads words that are each the number of a colour.
func colourNumbers(words []string, colours int) (moves []byte, ok bool) {
	for _, word := range words {
		colour, err := strconv.Atoi(word)
		if err != nil || colour < 1 || colour > colours {
			return nil, false
		}
		moves = append(moves, byte(colour))
	}
	return moves, true
}

// withoutLength drops a first or last word that counts the moves in the others,
// unless it could as well be one of them.
func withoutLength(words []string, colours int) []string {
	if _, plain := colourNumbers(words, colours); plain || len(words) < 2 {
		return words
	}
	counts := func(word string, rest []string) bool {
		if len(rest) == 1 {
			return word == strconv.Itoa(len(rest[0]))
		}
		_, numbers := colourNumbers(rest, colours)
		return word == strconv.Itoa(len(rest)) && (numbers || len(strings.Join(rest, "")) == len(rest))
	}
	switch last := len(words) - 1; {
	case counts(words[0], words[1:]):
		return words[1:]
	case counts(words[last], words[:last]):
		return words[:last]
	}
	return words
}
