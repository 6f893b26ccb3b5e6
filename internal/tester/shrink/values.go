package shrink

import (
	"slices"
	"strings"
)

// maxChoices is the most words that a field can have and still be taken for a
// choice among keywords.
const maxChoices = 12

// values sums up the tokens that the examples have in one field.
type values struct {
	numbers   int
	low, high int64

	decimals                 int
	lowest, highest          float64 // of whole numbers and decimals together
	fewestPlaces, mostPlaces int

	words             int
	shortest, longest int
	letters           [256]int // how often each byte occurs
	seen              []string // the first few different words

	fewest, most int // tokens in one run
}

// learnValues sums up the field's tokens.
func (f *field) learnValues(docs []*document) {
	f.digitWords = f.digitWords || !f.counts && !f.always(docs, func(d *document, i int) bool {
		return d.tokens[i].isInt || !isDigits(d.word(i))
	})
	v, columns := &f.values, 0
	for _, d := range docs {
		for _, column := range d.columns(f) {
			widen(&v.fewest, &v.most, len(column), columns)
			columns++
			for _, i := range column {
				v.add(d, i)
			}
		}
	}
	if slices.ContainsFunc(docs, func(d *document) bool { return len(d.byField[f.id]) == 0 }) {
		v.fewest = 0
	}
}

// widen makes a range of n earlier values include one more.
func widen[T int | int64 | float64](low, high *T, value T, n int) {
	if n == 0 {
		*low, *high = value, value
	}
	*low, *high = min(*low, value), max(*high, value)
}

func (v *values) add(d *document, i int) {
	word := d.word(i)
	if d.isNumber(i) {
		widen(&v.low, &v.high, d.tokens[i].value, v.numbers)
		widen(&v.lowest, &v.highest, float64(d.tokens[i].value), v.numbers+v.decimals)
		v.numbers++
	} else if value, places, ok := parseDecimal(word); ok {
		widen(&v.lowest, &v.highest, value, v.numbers+v.decimals)
		widen(&v.fewestPlaces, &v.mostPlaces, places, v.decimals)
		v.decimals++
	} else {
		widen(&v.shortest, &v.longest, len(word), v.words)
		v.words++
		for _, c := range []byte(word) {
			v.letters[c]++
		}
		if len(v.seen) <= maxChoices && !slices.Contains(v.seen, word) {
			v.seen = append(v.seen, word)
		}
	}
}

// allows reports whether token i is within what the examples show.
func (v *values) allows(d *document, i int) bool {
	word := d.word(i)
	if d.isNumber(i) {
		n := d.tokens[i].value
		return v.numbers > 0 && (v.low <= n && n <= v.high || v.decimals > 0 && v.lowest <= float64(n) && float64(n) <= v.highest)
	}
	if value, places, ok := parseDecimal(word); ok {
		return v.lowest <= value && value <= v.highest && v.fewestPlaces <= places && places <= v.mostPlaces
	}
	if v.keywords() {
		return slices.Contains(v.seen, word)
	}
	return v.shortest <= len(word) && len(word) <= v.longest &&
		every([]byte(word), func(c byte) bool { return v.letters[c] > 0 })
}

func (v *values) onlyNumbers() bool { return v.numbers > 0 && v.decimals+v.words == 0 }

// keywords reports whether the words are a few that keep coming back.
func (v *values) keywords() bool {
	return v.words > 0 && len(v.seen) <= maxChoices && v.words >= 4*len(v.seen) && v.longest <= 12
}

// alphabet returns the ASCII characters of the words, in order.
func (v *values) alphabet() string {
	var all strings.Builder
	for c, n := range v.letters[:128] {
		if n > 0 {
			all.WriteByte(byte(c))
		}
	}
	return all.String()
}

// simplest returns the number nearest to zero in the field's range.
func (v *values) simplest() int64 { return min(max(0, v.low), v.high) }
