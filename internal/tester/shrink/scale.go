package shrink

import (
	"cmp"
	"slices"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// A Scale is one measure of an input's size, along which it can be cut down.
type Scale struct {
	Name string // such as "n"
	Size int64
	// To returns the input with a smaller size, or nil.
	To func(size int64) []byte
}

// leastScale is the least size that can be told from a small constant.
const leastScale = 8

// Scales returns the ways to cut an input down evenly: by the length of its lists, and by
// the size of its numbers. What is left keeps the character of the input: it is as sorted,
// as repetitive or as deep a tree.
func Scales(r *rules.Rules, input []byte) (scales []Scale) {
	if !Readable(input) {
		return excerptScales(r, input)
	}
	read := r.Read(input)
	if read == nil {
		return nil
	}
	d := &document{read}
	return slices.DeleteFunc([]Scale{d.byLength(), d.byValue()}, func(s Scale) bool { return s.Size < leastScale })
}

// excerptScales cuts down a part of an input that is too large to read.
func excerptScales(r *rules.Rules, input []byte) []Scale {
	for _, most := range []int{100_000, 500} {
		if part := r.Excerpt(input, most, 0); part != nil && Readable(part) {
			return Scales(r, part)
		}
	}
	return nil
}

// A family is the dimensions that one field counts, one for each case of an input.
type family struct {
	field *rules.Field
	dims  []*dimension
	size  int // the largest
}

func (d *document) families(all *dimensions) (families []*family) {
	freeWords := false
	for _, dim := range all.all {
		var f *rules.Field
		switch {
		case dim.count != rules.None:
			f = d.Places[dim.count].Field
		case len(dim.runs) > 0 && dim.size > 0:
			from, to := d.TokensOf(dim.runs[0], 0)
			if from == to {
				continue
			}
			f = d.Places[from].Field
		case len(dim.words) > 0 && !freeWords: // the first such dimension has them all
			f, freeWords = d.Places[dim.words[0]].Field, true
		default:
			continue
		}
		at := slices.IndexFunc(families, func(other *family) bool { return other.field == f })
		if at < 0 {
			at, families = len(families), append(families, &family{field: f})
		}
		families[at].dims, families[at].size = append(families[at].dims, dim), max(families[at].size, dim.size)
	}
	slices.SortStableFunc(families, func(a, b *family) int {
		return cmp.Compare(slices.Index(d.Rules.Fields, a.field), slices.Index(d.Rules.Fields, b.field))
	})
	return families
}

// byLength cuts all the long lists in proportion, such as vertices and edges. Where there are
// many cases, it cuts either each case or their number.
func (d *document) byLength() Scale {
	families := d.families(d.dimensions())
	if len(families) == 0 {
		return Scale{}
	}
	longest := slices.MaxFunc(families, func(a, b *family) int { return a.size - b.size })
	long := slices.DeleteFunc(families, func(f *family) bool {
		return f.size < min(longest.size/2, 200) || len(f.dims) != len(longest.dims)
	})
	s := Scale{Name: "n", Size: int64(long[0].size)}
	if long[0].field.Counts {
		s.Name = long[0].field.Name
	}
	s.To = func(size int64) []byte {
		cut := d
		for _, f := range long {
			if cut = cut.thinOut(f.field, max(int(int64(f.size)*size/s.Size), 1)); cut == nil {
				return nil
			}
		}
		return []byte(cut.Source)
	}
	return s
}

// thinOut keeps evenly spread items of a field's family, under the policy that breaks the fewest rules.
func (d *document) thinOut(field *rules.Field, size int) (best *document) {
	all := d.dimensions()
	families := d.families(all)
	at := slices.IndexFunc(families, func(f *family) bool { return f.field == field })
	if at < 0 || families[at].size <= size {
		return d
	}
	f, fewest := families[at], 0
	for _, p := range []policy{contract, slide, dropRows, leave} {
		if !slices.Contains(f.dims[0].policies(), p) {
			continue
		}
		draft := d.draft()
		for _, dim := range f.dims {
			gone := make([]bool, dim.size)
			for position, item := range dim.order() {
				gone[item] = int64(position)*int64(size)%int64(f.size) >= int64(size)
			}
			if dim.size > 0 {
				draft.remove(all, dim, gone, p)
			}
		}
		if read := d.Rules.Read(draft.bytes()); read != nil {
			if broken := len(read.Stretches()); best == nil || broken < fewest {
				best, fewest = &document{read}, broken
			}
		}
		if best != nil && fewest == 0 {
			break
		}
	}
	return best
}

// byValue lowers in proportion the fields with the largest numbers, such as a bound to count up to.
func (d *document) byValue() (s Scale) {
	numbers := d.freeNumbers(func(f *rules.Field) bool { return f.Index == nil || !f.Index.Counts })
	largest := map[*rules.Field]int64{}
	for _, i := range numbers {
		f, value := d.Places[i].Field, d.Tokens[i].Value
		if largest[f] = max(largest[f], value); value > s.Size {
			s.Name, s.Size = f.Name, value
		}
	}
	s.To = func(size int64) []byte {
		return d.edit(func(d *draft) {
			for _, i := range numbers {
				if f, value := d.Places[i].Field, d.Tokens[i].Value; value == s.Size {
					d.setNumber(i, size)
				} else if largest[f] > s.Size/4 {
					d.setNumber(i, max(int64(float64(value)*float64(size)/float64(s.Size)), min(f.Low, value)))
				}
			}
		})()
	}
	return s
}
