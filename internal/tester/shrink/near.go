package shrink

import (
	"iter"
	"slices"
	"strconv"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// Near yields inputs that differ from a small one in one number, one character or one item,
// the slightest changes first. Each has the layout, but may break a condition.
func Near(r *rules.Rules, input []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		read := r.Read(input)
		if read == nil {
			return
		}
		d, seen := &document{read}, map[string]bool{string(input): true}
		offer := func(e Edit) bool {
			near := e()
			known := seen[string(near)]
			seen[string(near)] = true
			return known || r.Read(near) == nil || yield(near)
		}
		others := make([][]string, len(d.Tokens))
		for i := range others {
			others[i] = d.otherValues(i)
		}
		for round, more := 0, true; more; round++ {
			more = round < 2
			for i, values := range slices.Backward(others) {
				if round < len(values) {
					if more = true; !offer(d.replace([]int{i}, values[round])) {
						return
					}
				}
			}
			if round == 1 && !everyEdit(removeOne(d), offer) {
				return
			}
		}
	}
}

func everyEdit(edits iter.Seq[Edit], holds func(Edit) bool) bool {
	for e := range edits {
		if !holds(e) {
			return false
		}
	}
	return true
}

var removeOne = eachDimension(1<<16, func(c cutter) bool {
	return c.dim.size < 2 || c.removeRange(c.dim.size-1, 1) && c.removeRange(0, 1)
})

// otherValues lists what else a token could be.
func (d *document) otherValues(i int) (values []string) {
	f, word := d.Places[i].Field, d.Word(i)
	switch n := d.Tokens[i].Value; {
	case f.Counts:
	case f.Choices != nil:
		values = f.Choices
	case d.IsNumber(i):
		for _, other := range []int64{n - 1, n + 1, n + 2, n - 2, n / 2, n * 2, n + 3, n / 10, simplest(f), n + 9} {
			values = append(values, strconv.FormatInt(other, 10))
		}
	case d.IsWord(i):
		for choice := range min(len(f.Alphabet), 6) {
			for at := range min(len(word), 40) {
				if word[at] < 0x80 {
					values = append(values, word[:at]+f.Alphabet[choice:choice+1]+word[at+1:])
				}
			}
		}
	default:
		values = d.simplerNumbers(i)
	}
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == word || value == "" })
}
