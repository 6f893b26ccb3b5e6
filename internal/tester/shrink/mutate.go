package shrink

import (
	"slices"
	"strconv"
)

// mutate gives new values to one token of a random field, or to all of them.
func (g *generator) mutate(d *draft) {
	f := d.shape.fields[g.random.IntN(len(d.shape.fields))]
	if f.counts {
		return
	}
	style, whole := style(g.random.IntN(int(styles))), g.random.IntN(3) > 0
	for _, column := range d.columns(f) {
		if !whole {
			column = column[g.random.IntN(len(column)):][:1]
		}
		var numbers []int64
		for _, i := range column {
			if !d.isNumber(i) {
				d.set(i, g.word(i))
				continue
			}
			n := g.number(i, style)
			for try := 0; try < 20 && f.distinct && slices.Contains(numbers, n); try++ {
				n = g.number(i, style)
			}
			numbers = append(numbers, n)
		}
		if f.ascending || f.descending {
			slices.Sort(numbers)
		}
		if f.descending {
			slices.Reverse(numbers)
		}
		for _, i := range column {
			if d.isNumber(i) {
				d.setNumber(i, numbers[0])
				numbers = numbers[1:]
			}
		}
	}
}

// A style is a way to draw numbers. Each brings out its own kind of bug.
type style int

const (
	tiny    style = iota // ties
	small                // ordinary mistakes, on numbers that are easy to read
	extreme              // overflow, and slips at the ends of the range
	uniform
	styles
)

// number draws a value for token i.
func (g *generator) number(i int, s style) int64 {
	f := g.doc.places[i].field
	low, high := f.values.low, f.values.high
	if !g.inRange && low < high {
		low = min(low, 1)
	}
	if f.index != nil {
		high, s = min(high, g.doc.valueOf(f.index, i)+f.base-1), uniform
	}
	centre := min(max(0, low), high)
	switch s {
	case tiny:
		low, high = max(low, centre-2), min(high, centre+2)
	case small:
		low, high = max(low, centre-12), min(high, centre+12)
	case extreme:
		return []int64{low, high, high, max(low, high-1)}[g.random.IntN(4)]
	}
	if high <= low {
		return low
	}
	return low + int64(g.random.Uint64N(max(uint64(high-low)+1, 1)))
}

// word draws a replacement for a token that is no whole number.
func (g *generator) word(i int) string {
	f, word := g.doc.places[i].field, g.doc.word(i)
	v := &f.values
	if _, _, ok := parseDecimal(word); ok {
		return strconv.FormatFloat(v.lowest+g.random.Float64()*(v.highest-v.lowest), 'f', v.fewestPlaces, 64)
	}
	alphabet := v.alphabet()
	switch others := g.doc.byField[f.id]; {
	case v.keywords() && f.length == nil:
		return v.seen[g.random.IntN(len(v.seen))]
	case alphabet == "" || g.random.IntN(6) == 0:
		return g.doc.word(others[g.random.IntN(len(others))])
	}
	// Letters that are already there make repeats and patterns likely. Rare ones
	// stay where they are, since they may mark something, like a maze's start.
	letters := []byte(word)
	commonest := slices.Max(v.letters[:])
	isRare := func(c byte) bool { return c >= 128 || v.letters[c] < commonest/100 }
	for range 1 + g.random.IntN(len(letters)) {
		a, b := g.random.IntN(len(letters)), g.random.IntN(len(letters))
		c := letters[b]
		if g.random.IntN(2) == 0 {
			c = alphabet[g.random.IntN(len(alphabet))]
		}
		if !isRare(letters[a]) && !isRare(c) {
			letters[a] = c
		}
	}
	return string(letters)
}
