package answer

import (
	"slices"
	"strings"
)

// maxSurplus is how many tokens are read beyond the expected number.
const maxSurplus = 100_000

// An output is a program's tokens, with those that belong to no answer marked.
type output struct {
	tokens  []token
	answers []token // the tokens that are not stray
	foreign *token  // the first word that no answer has, NUL bytes and the crash apart
	crash   *crash
	words   vocabulary
	wanted  int // tokens in the expected output
}

// read splits an output and finds its debug text. A word that no answer has may
// mark a whole line of debug text, a label before an answer, or a misspelt
// answer: the reading that leaves closest to the expected number of tokens wins.
func read(text string, expected []string, sample string) output {
	words := vocabulary{}
	out := output{words: words}
	words.learn(sample)
	for _, answer := range expected {
		out.wanted += words.learn(answer)
	}

	out.tokens = make([]token, 0, min(out.wanted, len(text)))
	for t := range tokens(text) {
		if len(out.tokens) == out.wanted+maxSurplus {
			break
		}
		t.stray = !words.has(t.text)
		out.tokens = append(out.tokens, t)
	}

	if !slices.ContainsFunc(out.tokens, func(t token) bool { return t.stray }) {
		out.answers = out.tokens
		return out
	}

	out.crash = findCrash(out.tokens)
	noAnswer := func(t token) bool { return t.isNUL() || out.crash.holds(t) }
	foreignLines := map[int]bool{}
	for _, t := range out.tokens {
		if t.stray && !noAnswer(t) {
			foreignLines[t.line] = true
			if out.foreign == nil {
				out.foreign = new(t)
			}
		}
	}
	readings := []func(token) bool{
		noAnswer,
		func(t token) bool { return noAnswer(t) || t.stray || foreignLines[t.line] },
		func(t token) bool { return noAnswer(t) || t.stray },
	}
	distance := func(stray func(token) bool) int {
		surplus := -out.wanted
		for _, t := range out.tokens {
			if !stray(t) {
				surplus++
			}
		}
		return max(surplus, -surplus)
	}
	stray := slices.MinFunc(readings, func(a, b func(token) bool) int { return distance(a) - distance(b) })
	for i, t := range out.tokens {
		if out.tokens[i].stray = stray(t); !out.tokens[i].stray {
			out.answers = append(out.answers, out.tokens[i])
		}
	}
	return out
}

// A vocabulary holds the words of right answers. One number stands for them all.
type vocabulary map[string]bool

func (v vocabulary) learn(answer string) (words int) {
	for word := range strings.FieldsSeq(answer) {
		v[vocabularyKey(word)] = true
		words++
	}
	return words
}

func (v vocabulary) has(word string) bool { return v[vocabularyKey(word)] }

func vocabularyKey(word string) string {
	if word[len(word)-1] != '-' && strings.TrimLeft(strings.TrimPrefix(word, "-"), "0123456789") == "" {
		return "0"
	}
	return strings.ToUpper(word[:min(len(word), 64)])
}

// share gives each case its part of the output. Stray tokens go with the answer
// on their line or else the next, and whatever is left goes to the last case.
func (out output) share(expected []string) [][]token {
	sizes := sizesByLines(out.answers, expected)
	if sizes == nil || len(out.answers) == out.wanted {
		sizes = sizesByTokens(out.answers, expected, out.wanted)
	}
	shares, rest := make([][]token, len(expected)), out.tokens
	for i, size := range sizes {
		end := 0
		for ; size > 0 && end < len(rest); end++ {
			if !rest[end].stray {
				size--
			}
		}
		for end > 0 && end < len(rest) && rest[end].stray && rest[end].line == rest[end-1].line {
			end++
		}
		if i == len(sizes)-1 {
			end = len(rest)
		}
		shares[i], rest = rest[:end], rest[end:]
	}
	return shares
}

// sizesByLines counts each case's tokens in an output that has the expected
// number of lines, so that a surplus or missing token spoils one case only. It
// returns nil for any other output.
func sizesByLines(given []token, expected []string) []int {
	sizes := make([]int, len(expected))
	for i, answer := range expected {
		for range strings.Lines(answer) {
			if len(given) == 0 {
				return nil
			}
			for line := given[0].line; len(given) > 0 && given[0].line == line; given = given[1:] {
				sizes[i]++
			}
		}
	}
	if len(given) > 0 {
		return nil
	}
	return sizes
}

// sizesByTokens gives each case as many tokens as it should have. When the
// output is too long or too short in the middle, yet its last answers are right,
// the case before those takes the difference.
func sizesByTokens(given []token, expected []string, wanted int) []int {
	sizes := make([]int, len(expected))
	for i, answer := range expected {
		sizes[i] = len(strings.Fields(answer))
	}
	first := firstDiffering(given, expected)
	if first < 0 {
		return sizes
	}
	// A token between two answers could belong to either. It goes where a judge
	// would stop, unless no answer follows there to show that the rest is right.
	last, floor := len(expected)-1, max(min(first, len(expected)-2), 0)
	for end := len(given); last > floor && end >= sizes[last] && matches(given[end-sizes[last]:end], expected[last]); last-- {
		end -= sizes[last]
	}
	for i, surplus := last, len(given)-wanted; i >= 0 && surplus != 0; i-- {
		change := max(surplus, -sizes[i])
		sizes[i] += change
		surplus -= change
	}
	return sizes
}

// firstDiffering returns the index of the answer with the first token that
// differs, or -1 when one output is the start of the other.
func firstDiffering(given []token, expected []string) int {
	for i, answer := range expected {
		for word := range strings.FieldsSeq(answer) {
			if len(given) == 0 {
				return -1
			}
			if !given[0].is(word) {
				return i
			}
			given = given[1:]
		}
	}
	return -1
}
