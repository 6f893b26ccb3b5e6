package rules

import (
	"regexp/syntax"
	"slices"
	"strings"
)

// anyWord is the pattern of a word that the conditions give none.
var anyWord, _ = compilePattern("[a-z]+")

func (g *generator) drawWord(f *Field) (string, bool) {
	p := f.pattern
	if p == nil {
		p = anyWord
	}
	if p.choices != nil {
		return pick(g, p.choices), true
	}
	n, ok := g.drawSize(term{function: "len", field: f})
	if !ok || n > mostBytes {
		return "", false
	}
	s := speller{generator: g, style: g.styles[f.id], spare: int(n) - shortest(p.tree)}
	if g.chance(0.1) {
		s.style = g.newStyle()
	}
	marks := g.columns[f.id].marks
	for _, row := range marks {
		s.avoid += strings.Join(row, "")
	}
	if s.different = g.asks([]*Field{f}, "norepeats"); s.different {
		s.letters = 200
	}
	s.spell(p.tree)
	switch {
	case len(s.word) == 0:
	case g.asks([]*Field{f}, "balanced"):
		s.balance()
	case marks == nil && !s.different && g.chance(0.35):
		s.imitate([]rune(g.earlierWord(f)))
	}
	for i, at := range g.random.Perm(len(s.word)) {
		if here := marks[g.columns[f.id].row]; i < len(here) {
			s.word[at] = []rune(here[i])[0]
		}
	}
	return string(s.word), true
}

// earlierWord returns a word that the input has so far, or that an example has in a field.
func (g *generator) earlierWord(f *Field) string {
	if i := g.random.IntN(len(g.Tokens)); g.IsWord(i) && g.Word(i) != "" && g.chance(0.9) {
		return g.Word(i)
	}
	if i := len(g.Tokens) - 2; i >= 0 && g.IsWord(i) {
		return g.Word(i)
	}
	if examples := g.Rules.examples; len(examples) > 0 {
		if example := pick(g, examples); len(example.byField[f.id]) > 0 {
			return example.Word(pick(g, example.byField[f.id]))
		}
	}
	return ""
}

// A speller writes a word that matches a pattern.
type speller struct {
	*generator
	style
	word      []rune
	spare     int    // how many characters more than the pattern's fewest are still wanted
	avoid     string // marks, which are placed afterwards
	different bool   // no character may repeat
}

func (s *speller) spell(node *syntax.Regexp) {
	if least, most, ok := repeats(node); ok {
		unit := max(shortest(node.Sub[0]), 1)
		more := max(s.spare/unit, 0)
		if most >= 0 {
			more = min(more, most-least)
		}
		s.spare -= more * unit
		for i := 0; i < least+more && len(s.word) < mostBytes; i++ {
			s.spell(node.Sub[0])
		}
		return
	}
	switch all := characters(node); {
	case node.Op == syntax.OpLiteral:
		s.word = append(s.word, all...)
	case len(all) > 0:
		s.word = append(s.word, s.letter(all))
	case node.Op == syntax.OpAlternate:
		s.spell(pick(s.generator, node.Sub))
	default:
		for _, sub := range node.Sub {
			s.spell(sub)
		}
	}
}

func (s *speller) letter(all []rune) rune {
	first := all[0]
	all = slices.DeleteFunc(all, func(c rune) bool {
		return strings.ContainsRune(s.avoid, c) || s.different && slices.Contains(s.word, c)
	})
	switch n := len(s.word); {
	case len(all) == 0:
		return first
	case n > 0 && s.chance(s.sticky) && slices.Contains(all, s.word[n-1]):
		return s.word[n-1]
	case s.chance(s.skew):
		return all[(s.first+len(all))%len(all)]
	case len(all) <= 4 && s.letters > 1:
		return pick(s.generator, all)
	}
	return all[(s.first+len(all)+s.random.IntN(s.letters))%len(all)]
}

// imitate makes the word much like another, since problems ask about prefixes, parts,
// anagrams and palindromes, which words that are drawn apart seldom are.
func (s *speller) imitate(other []rune) {
	n := len(s.word)
	switch s.random.IntN(6) {
	case 0:
		s.random.Shuffle(len(other), func(i, j int) { other[i], other[j] = other[j], other[i] })
	case 1:
		other = slices.Clone(s.word[:n/2])
		slices.Reverse(other)
		other = append(s.word[:n-n/2:n-n/2], other...)
	}
	scattered := s.chance(0.5)
	for atEnd := s.chance(0.5); len(other) != n && n < 1000; {
		at := s.random.IntN(len(other) + 1)
		if !scattered {
			if at = 0; atEnd {
				at = len(other)
			}
		}
		if len(other) < n {
			other = slices.Insert(other, at, s.word[len(other)])
		} else {
			other = slices.Delete(other, max(at-1, 0), max(at, 1))
		}
	}
	if at := s.random.IntN(n); len(other) == n && s.chance(0.4) {
		other[at] = s.word[at]
	}
	if len(other) == n {
		s.word = other
	}
}

// balance turns the word's brackets so that they match, if there is an even number of them.
func (s *speller) balance() {
	left, depth := strings.Count(string(s.word), "(")+strings.Count(string(s.word), ")"), 0
	for i, c := range s.word {
		if c != '(' && c != ')' {
			continue
		}
		if depth == 0 || c == '(' && depth < left {
			s.word[i], depth = '(', depth+1
		} else {
			s.word[i], depth = ')', depth-1
		}
		left--
	}
}
