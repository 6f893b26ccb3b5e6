package rules

import (
	"hash/maphash"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
)

// An Input is one that [Rules.Inputs] made.
type Input struct {
	Data      []byte
	Reach     Reach
	Stretches []Stretch
}

// Inputs yields different inputs to hunt a failure with, which depend on the seed alone.
// It starts with small ones that meet every condition. Later ones are larger, and some
// of them stretch a guess. It ends when it can find no new one.
func (r *Rules) Inputs(seed uint64) iter.Seq[Input] {
	const mostMisses = 3000
	return func(yield func(Input) bool) {
		random := rand.New(rand.NewPCG(seed, 0))
		hash, seen := maphash.MakeSeed(), map[uint64]bool{}
		for round, misses := 0, 0; misses < mostMisses; round++ {
			reach := reachOf(round, random)
			o := order{size: sizeOf(round, random), reach: reach, loose: r.loosen(reach, random)}
			misses++
			d := r.generate(random, o)
			if d == nil || seen[maphash.String(hash, d.Source)] {
				continue
			}
			seen[maphash.String(hash, d.Source)], misses = true, 0
			input := Input{Data: []byte(d.Source), Stretches: d.Stretches()}
			if len(input.Stretches) > 0 {
				input.Reach = reach
			}
			if !yield(input) {
				return
			}
		}
	}
}

func reachOf(round int, random *rand.Rand) Reach {
	switch draw := random.IntN(11); {
	case round >= 120 && draw == 0:
		return Unlikely
	case round >= 120 && draw < 3:
		return Far
	case round >= 30 && draw < 7:
		return Near
	}
	return Within
}

func sizeOf(round int, random *rand.Rand) int {
	switch draw := random.IntN(20); {
	case round >= 120 && draw == 0:
		return int(30 * math.Pow(40, random.Float64()))
	case round >= 60 && draw < 5:
		return 8 + random.IntN(24)
	}
	return 3 + random.IntN(min(2+round/6, 7))
}

// loosen picks the guesses that an input is to stretch: usually one, and sometimes all
// those on one field, or some more that are safe, or every upper limit, as an overflow needs.
func (r *Rules) loosen(reach Reach, random *rand.Rand) map[*condition]Reach {
	all := slices.DeleteFunc(slices.Clone(r.conditions), func(c *condition) bool { return !c.stretches(reach) })
	if len(all) == 0 {
		return nil
	}
	first, company := all[random.IntN(len(all))], random.IntN(4)
	loose := map[*condition]Reach{first: reach}
	for _, c := range all {
		switch {
		case c == first:
		case company == 0 && c.last == first.last:
			loose[c] = reach
		case company == 1 && c.stretches(Near) && random.IntN(4) > 0:
			loose[c] = Near
		case company == 2 && first.limitsAbove() && c.limitsAbove():
			loose[c] = reach
		}
	}
	return loose
}

func (c *condition) limitsAbove() bool {
	_, b, _, ok := c.limit()
	return ok && b.upper
}

// Generate returns a random input that meets every condition, with at most about size
// items in each list, or nil if it finds none.
func (r *Rules) Generate(random *rand.Rand, size int) []byte {
	return bytesOf(r.generate(random, order{size: size}))
}

// Redraw returns a random input whose lists and words are as long as the longest of
// their kind in the given one, or nil. It takes nothing else from that input.
func (r *Rules) Redraw(random *rand.Rand, input []byte) []byte {
	d := r.Read(input)
	if d == nil {
		return nil
	}
	o := order{size: 3, sizes: map[term]int64{}, loose: map[*condition]Reach{}}
	for _, f := range r.Fields {
		t := term{field: f}
		if f.words {
			t.function = "len"
		}
		for _, column := range d.columns(f) {
			list := term{function: "size", field: f}
			o.sizes[list], o.size = max(o.sizes[list], int64(len(column))), max(o.size, len(column))
			for _, i := range column {
				if n, _ := d.measure(t, i); t.isSize() {
					o.sizes[t] = max(o.sizes[t], n.whole)
				}
			}
		}
	}
	// The sizes may be beyond the guesses.
	for _, c := range r.conditions {
		if t, _, _, ok := c.limit(); ok && c.maybe && t.isSize() {
			o.loose[c] = Unlikely
		}
	}
	return bytesOf(r.generate(random, o))
}

func bytesOf(d *Document) []byte {
	if d == nil {
		return nil
	}
	return []byte(d.Source)
}
