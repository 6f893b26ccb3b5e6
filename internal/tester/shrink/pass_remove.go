package shrink

import (
	"iter"
	"slices"
	"sync"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// A pass lists edits of a document, the boldest first.
type pass func(*document) iter.Seq[Edit]

// A cutter lists removals from one dimension. Its positions refer to the
// dimension's order.
type cutter struct {
	doc   *document
	all   *dimensions
	dim   *dimension
	order func() []int
	yield func(Edit) bool
}

// eachDimension returns the pass that calls list for every dimension that
// accounts for at least one part in so many of the input.
func eachDimension(parts int, list func(cutter) bool) pass {
	return func(d *document) iter.Seq[Edit] {
		return func(yield func(Edit) bool) {
			all := d.dimensions()
			for _, dim := range all.all {
				if dim.size > 0 && dim.weight*parts >= len(d.Source) && !list(cutter{d, all, dim, sync.OnceValue(dim.order), yield}) {
					return
				}
			}
		}
	}
}

// offer yields the removal of some positions under each policy.
func (c cutter) offer(isGone func(position int) bool) bool {
	return every(c.dim.policies(), func(p policy) bool {
		return c.yield(c.doc.edit(func(d *draft) {
			gone := make([]bool, c.dim.size)
			for position, item := range c.order() {
				gone[item] = isGone(position)
			}
			d.remove(c.all, c.dim, gone, p)
		}))
	})
}

// removeRange offers the removal of n positions in a row.
func (c cutter) removeRange(from, n int) bool {
	return c.offer(func(position int) bool { return from <= position && position < from+n })
}

// keepFew keeps only a few items, from the ends or spread evenly. Many failures
// show on almost any small input, and such candidates are the quickest to check.
var keepFew = eachDimension(4, func(c cutter) bool {
	size := c.dim.size
	for _, n := range []int{2, 6, 30, 300} {
		if n > size/4 {
			break
		}
		if !c.removeRange(n, size) || !c.removeRange(0, size-n) || !c.removeRange(n/2, size-n) ||
			!c.offer(func(position int) bool { return position%(size/n) != 0 }) {
			return false
		}
	}
	return true
})

// removeParts removes ranges of items that make up about one part in so many
// of the input. It starts from the end, where less depends on an item.
func removeParts(parts int) pass {
	return eachDimension(2*parts, func(c cutter) bool {
		pieces := max(2, c.dim.weight*parts/len(c.doc.Source))
		if !c.removeUnnamed() {
			return false
		}
		n := (c.dim.size + pieces - 1) / pieces
		for from := c.dim.size - n; from > -n; from -= n {
			if !c.removeRange(from, n) {
				return false
			}
		}
		return true
	})
}

// removeUnnamed offers to remove all the items that no index names.
func (c cutter) removeUnnamed() bool {
	return len(c.dim.indices) == 0 || c.yield(c.doc.edit(func(d *draft) {
		gone := slices.Repeat([]bool{true}, c.dim.size)
		for _, i := range c.dim.indices {
			if item := d.Target(i, c.dim.size); item != rules.None {
				gone[item] = false
			}
		}
		d.remove(c.all, c.dim, gone, slide)
	}))
}

// removeFew removes every one, two or three items in a row, and from a very
// small dimension any two. It helps where parity or pairing matters.
var removeFew = eachDimension(1<<16, func(c cutter) bool {
	const small, verySmall = 64, 8
	size := c.dim.size
	for n := 1; n == 1 || n <= 3 && size <= small; n++ {
		for from := size - n; from >= 0; from-- {
			if !c.removeRange(from, n) {
				return false
			}
		}
	}
	for a := 0; a < size && size <= verySmall; a++ {
		for b := a + 2; b < size; b++ {
			if !c.offer(func(position int) bool { return position == a || position == b }) {
				return false
			}
		}
	}
	return true
})

// trimEnd removes the blank lines at the end, which belong to no dimension.
func trimEnd(d *document) iter.Seq[Edit] {
	return slices.Values([]Edit{d.edit(func(d *draft) {
		for line := len(d.Lines) - 1; line >= 0 && d.EndsAt(line); line-- {
			d.lineIsGone[line] = true
		}
	})})
}
