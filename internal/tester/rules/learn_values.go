package rules

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// maxChoices is the most words that a field can have and still be taken for a
// choice among keywords.
const maxChoices = 12

// values sums up the tokens that the examples have in one field.
type values struct {
	tokens       int
	fewest, most int      // tokens in one run
	seen         []string // the first few different ones

	low, high                number
	fewestPlaces, mostPlaces int

	shortest, longest int
	letters           map[rune]int // how often each occurs
}

func valuesOf(f *Field, docs []*Document) *values {
	v, columns := &values{letters: map[rune]int{}}, 0
	for _, d := range docs {
		for _, column := range d.columns(f) {
			widen(&v.fewest, &v.most, len(column), columns)
			columns++
			for _, i := range column {
				v.add(d, i)
			}
		}
	}
	if slices.ContainsFunc(docs, func(d *Document) bool { return len(d.byField[f.id]) == 0 }) {
		v.fewest = 0
	}
	return v
}

// widen makes a range of n earlier values include one more.
func widen(low, high *int, value, n int) {
	if n == 0 {
		*low, *high = value, value
	}
	*low, *high = min(*low, value), max(*high, value)
}

func (v *values) add(d *Document, i int) {
	word := d.Word(i)
	if len(v.seen) <= maxChoices && !slices.Contains(v.seen, word) {
		v.seen = append(v.seen, word)
	}
	if d.Places[i].Field.words {
		widen(&v.shortest, &v.longest, utf8.RuneCountInString(word), v.tokens)
		for _, c := range word {
			v.letters[c]++
		}
	} else {
		n, _ := d.number(i)
		_, places, _ := ParseDecimal(word)
		widen(&v.fewestPlaces, &v.mostPlaces, places, v.tokens)
		if v.tokens == 0 || n.compare(v.low) < 0 {
			v.low = n
		}
		if v.tokens == 0 || n.compare(v.high) > 0 {
			v.high = n
		}
	}
	v.tokens++
}

// learnKind decides whether a field holds words, and finds a number that gives their length.
func (l *learner) learnKind(f *Field) {
	if f.Counts {
		return
	}
	isBinary := func(d *Document, i int) bool { return strings.Trim(d.Word(i), "01") == "" }
	isPower := func(d *Document, i int) bool { return len(strings.TrimRight(d.Word(i), "0")) < 3 }
	f.words = !l.always(f, func(d *Document, i int) bool { return !d.IsWord(i) }) || l.always(f, isBinary) && !l.always(f, isPower)

	// Short tokens have the length of some small number by chance.
	telling := 3
	if !f.words && len(l.docs) == 1 && f.Repeats == "" {
		telling = 5
	}
	if l.always(f, func(d *Document, i int) bool { return len(d.Word(i)) < telling }) && (!f.words || l.always(f, func(d *Document, i int) bool { return len(d.Word(i)) == 1 })) {
		return
	}
	for _, form := range [][2]int{{1, 0}, {1, -1}, {1, 1}, {2, 0}, {2, -1}, {2, 1}} {
		for _, g := range slices.Backward(f.scope) {
			f.Length, f.Scale, f.Extra = g, form[0], form[1]
			if !g.words && l.always(f, (*Document).HasLength) && (form == [2]int{1, 0} || f.words && len(l.all[g.id].seen) > 1) {
				g.Counts, f.words = true, true
				return
			}
		}
	}
	f.Length = nil
}

// HasLength reports whether token i is a word that is as long as its field's Length says.
func (d *Document) HasLength(i int) bool {
	f := d.Places[i].Field
	return f.Length != nil && int64(utf8.RuneCountInString(d.Word(i))) == int64(f.Scale)*d.Tokens[d.LookUp(f.Length, i)].Value+int64(f.Extra) &&
		d.Tokens[d.LookUp(f.Length, i)].isInt()
}
