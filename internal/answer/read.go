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
