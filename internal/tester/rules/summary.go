package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
)

// Summary sums up a large input, as in "n = 100,000; a: 100,000 values, all equal to 7".
func (d *Document) Summary() string {
	const mostParts = 8
	var parts []string
	var edges []*Field
	for _, r := range d.Rules.Relations {
		if graphs := d.Graphs(r); len(graphs) == 1 && r.Connected && r.Forest && graphs[0].isForest() {
			parts, edges = append(parts, "the edges make "+graphs[0].treeText()), append(edges, r.From, r.To)
		}
	}
	var fields []string
	for _, f := range d.Rules.Fields {
		if tokens := d.byField[f.id]; len(tokens) > 0 && !f.tag && !slices.Contains(edges, f) {
			fields = append(fields, d.fieldText(f, tokens))
		}
	}
	return strings.Join(append(fields[:min(len(fields), mostParts)], parts...), "; ")
}

func (d *Document) fieldText(f *Field, tokens []int) string {
	least, most := slices.MinFunc(tokens, d.compare), slices.MaxFunc(tokens, d.compare)
	count := humanize.Comma(int64(len(tokens)))
	switch {
	case len(tokens) == 1:
		return f.Name + " = " + d.tokenText(least)
	case d.compare(least, most) == 0:
		return fmt.Sprintf("%s: %s values, all equal to %s", f.Name, count, d.tokenText(least))
	case d.IsWord(least) || d.IsWord(most):
		longest := slices.MaxFunc(tokens, func(i, j int) int { return len(d.Word(i)) - len(d.Word(j)) })
		return fmt.Sprintf("%s: %s words of up to %s characters", f.Name, count, humanize.Comma(int64(len(d.Word(longest)))))
	}
	text := fmt.Sprintf("%s: %s values from %s to %s", f.Name, count, d.tokenText(least), d.tokenText(most))
	switch own := []*Field{f}; {
	case f.Counts:
	case isSorted(1)(d, own):
		text += ", in ascending order"
	case isSorted(-1)(d, own):
		text += ", in descending order"
	case areDistinct(d, own):
		text += ", all different"
	}
	return text
}

func (d *Document) tokenText(i int) string {
	word := d.Word(i)
	switch letters := []rune(word); {
	case d.IsNumber(i):
		return humanize.Comma(d.Tokens[i].Value)
	case len(letters) <= 20:
		return word
	case strings.Trim(word, string(letters[0])) == "":
		return fmt.Sprintf("%s times %q", humanize.Comma(int64(len(letters))), string(letters[0]))
	default:
		return fmt.Sprintf("a word of %s characters", humanize.Comma(int64(len(letters))))
	}
}

func (g Graph) treeText() string {
	degrees := make([]int, g.Size+1)
	for _, e := range g.Edges {
		degrees[e.A]++
		degrees[e.B]++
	}
	switch most := slices.Max(degrees); {
	case most <= 2:
		return "a path"
	case most == g.Size-1:
		return "a star"
	}
	return "a tree"
}
