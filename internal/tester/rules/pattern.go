package rules

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// A pattern is a regular expression that a whole word must match.
type pattern struct {
	*regexp.Regexp
	tree    *syntax.Regexp
	choices []string // if it is only a list of words
}

func compilePattern(source string) (p *pattern, err error) {
	p = &pattern{}
	if p.tree, err = syntax.Parse(source, syntax.Perl); err != nil {
		return nil, err
	}
	if p.Regexp, err = regexp.Compile("^(?:" + source + ")$"); err != nil {
		return nil, err
	}
	for part := range strings.SplitSeq(source, "|") {
		word, err := syntax.Parse(part, syntax.Perl)
		if err != nil || word.Op != syntax.OpLiteral {
			p.choices = nil
			break
		}
		p.choices = append(p.choices, string(word.Rune))
	}
	return p, nil
}

func (p *pattern) alphabet() string {
	var all []rune
	var walk func(*syntax.Regexp)
	walk = func(node *syntax.Regexp) {
		all = append(all, characters(node)...)
		for _, sub := range node.Sub {
			walk(sub)
		}
	}
	walk(p.tree)
	slices.Sort(all)
	return string(slices.DeleteFunc(slices.Compact(all), func(c rune) bool { return c > '~' }))
}

// characters lists those of a literal or a class. Of a huge class it gives the ASCII ones.
func characters(node *syntax.Regexp) (all []rune) {
	const huge = 200
	switch node.Op {
	case syntax.OpLiteral:
		return node.Rune
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return characters(&syntax.Regexp{Op: syntax.OpCharClass, Rune: []rune{'!', '~'}})
	case syntax.OpCharClass:
		for ends := range slices.Chunk(node.Rune, 2) {
			for c := max(ends[0], '!'); c <= ends[1] && (c <= '~' || ends[1]-ends[0] < huge); c++ {
				all = append(all, c)
			}
		}
	}
	return all
}

// repeats returns the least and the most times that a node's operand repeats, or -1 for no most.
func repeats(node *syntax.Regexp) (least, most int, ok bool) {
	switch node.Op {
	case syntax.OpStar:
		return 0, -1, true
	case syntax.OpPlus:
		return 1, -1, true
	case syntax.OpQuest:
		return 0, 1, true
	}
	return node.Min, node.Max, node.Op == syntax.OpRepeat
}

// shortest returns the length of the shortest word that matches.
func shortest(node *syntax.Regexp) int {
	if least, _, ok := repeats(node); ok {
		return least * shortest(node.Sub[0])
	}
	if node.Op == syntax.OpLiteral {
		return len(node.Rune)
	}
	n := min(len(characters(node)), 1)
	for i, sub := range node.Sub {
		if node.Op == syntax.OpAlternate && i > 0 {
			n = min(n, shortest(sub))
		} else {
			n += shortest(sub)
		}
	}
	return n
}
