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
	return readLists(given, n, func(_ int, line string) ([]byte, error) { return ParseMoves(line) })
}

// ReadGames is [ReadMoves] for a solver's output, on boards that have so many
// colours each. A line may also hold its game's length before or after it, spell
// the colours past 9 as numbers, or be a line of "archive solve --json".
func ReadGames(given []byte, colours []int) ([][]byte, error) {
	return readLists(given, len(colours), func(i int, line string) ([]byte, error) {
		moves, err := parseGame(line, colours[i])
		if len(moves) > maxMoves {
			return nil, fmt.Errorf("%d moves are past the limit of %d", len(moves), maxMoves)
		}
		return moves, err
	})
}

// readLists finds the line of each of n cases, and parses it.
func readLists(given []byte, n int, parse func(i int, line string) ([]byte, error)) ([][]byte, error) {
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
	lines := slices.Sorted(maps.Keys(byLine))
	if len(lines) < n && last > n {
		return nil, fmt.Errorf("%s of moves for %s: give each case one line", puzzle.Count(len(lines), "list"), puzzle.Count(n, "case"))
	}
	lists := make([][]byte, n)
	for i := range lists {
		line := i + 1
		if len(lines) == n {
			line = lines[i]
		}
		var err error
		if lists[i], err = parse(i, string(byLine[line])); err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
	return lists, nil
}

func parseGame(line string, colours int) ([]byte, error) {
	var finding struct{ Moves []int }
	if strings.HasPrefix(line, `{"`) && json.Unmarshal([]byte(line), &finding) == nil && finding.Moves != nil {
		line = fmt.Sprint(finding.Moves)
	}
	words := withoutLength(strings.FieldsFunc(norm.NFKC.String(line), func(c rune) bool {
		return strings.ContainsRune(` ,;[](){}"'`, c)
	}), colours)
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
