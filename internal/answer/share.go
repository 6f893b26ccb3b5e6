package answer

import "strings"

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
