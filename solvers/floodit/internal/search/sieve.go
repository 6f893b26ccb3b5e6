package search

import (
	"context"
	"math/bits"
	"slices"
)

// lookBack is how many of the latest survivors a sieve tests each batch against.
const lookBack = 5 * batchSize

// A sieve drops positions of a table that another covers: one that has reached
// every region that they have. Of equal positions, one stays.
//
// Comparing all pairs would be too slow, so it splits the rows on a region,
// again and again. A position without the region cannot cover one with it. The
// parts with it go first, so a position can be covered only from its own part or
// an earlier one, and most often from one that is near. A part that fits a batch
// is tested against its own rows and the latest survivors. What that misses
// costs only time, as a covered position is a real one all the same.
type sieve struct {
	kept span // the survivors so far

	sheet sheet
	// Of the batch in hand: the regions that any row holds, and those that all do.
	union, shared []uint64
	// outside[16*g+n] is the lanes that hold one of the four regions from 4*g on
	// whose bit is clear in n. With it, a set is tested four regions at a time.
	outside sheet
	rivals  [lookBack]int32
}

// fit readies s for a table.
func (s *sieve) fit(t *table) {
	if words := t.stride - 1; len(s.union) != words {
		s.sheet, s.outside = zeroed(s.sheet, 64*words), zeroed(s.outside, 4*64*words)
		s.union, s.shared = zeroed(s.union, words), zeroed(s.shared, words)
	}
}

// run sifts some rows, and returns the survivors, which it moves to their front.
// If ctx ends, it leaves only some of them.
func (s *sieve) run(ctx context.Context, t *table, rows span) span {
	s.fit(t)
	s.kept = span{rows.low, rows.low}
	s.sift(ctx, t, rows)
	return s.kept
}

func (s *sieve) sift(ctx context.Context, t *table, rows span) {
	switch {
	case rows.len() == 0 || ctx.Err() != nil:
	case rows.len() <= batchSize:
		s.siftBatch(t, rows)
	default:
		middle := s.split(t, rows)
		s.sift(ctx, t, span{rows.low, middle})
		s.sift(ctx, t, span{middle, rows.high})
	}
}

// siftBatch handles rows that fit a batch.
func (s *sieve) siftBatch(t *table, rows span) {
	for i := range rows.len() {
		s.sheet.put(i, t.set(rows.low+i))
	}
	s.sheet.flip()
	s.survey(t, rows)
	first, end := s.tabulate()
	outside := s.outside[32*first : 32*end]

	alive := firstLanes(rows.len())
	strike(&alive, outside, t.cells, t.stride, s.findRivals(t), first)
	strikeOwn(&alive, outside, t.cells[rows.low*t.stride:], t.stride, first)
	for i := range alive.each {
		t.move(s.kept.high, rows.low+i)
		s.kept.high++
	}
}

// survey finds the regions that any of the rows hold, and those that all do.
func (s *sieve) survey(t *table, rows span) {
	cells, stride := t.cells[rows.low*t.stride:rows.high*t.stride], t.stride
	for w := range s.shared {
		some, all := uint64(0), ^uint64(0)
		for i := w; i < len(cells); i += stride {
			some, all = some|cells[i], all&cells[i]
		}
		s.union[w], s.shared[w] = some, all
	}
}

// tabulate fills in outside for the bytes of a set in which the batch's rows
// differ, and returns their range.
func (s *sieve) tabulate() (first, end int) {
	for w, union := range slices.Backward(s.union) {
		if mixed := union &^ s.shared[w]; mixed != 0 {
			first, end = 8*w+bits.TrailingZeros64(mixed)/8, max(end, 8*w+(bits.Len64(mixed)+7)/8)
		}
	}
	for g := 2 * first; g < 2*end; g++ {
		group, regions := (*[16]lanes)(s.outside[16*g:]), (*[4]lanes)(s.sheet[4*g:])
		for n := 14; n >= 0; n-- { // the last stays empty
			lacked := bits.TrailingZeros(^uint(n)) & 3
			to, rest, region := &group[n], &group[(n|1<<lacked)&15], &regions[lacked]
			to[0], to[1], to[2], to[3] = rest[0]|region[0], rest[1]|region[1], rest[2]|region[2], rest[3]|region[3]
		}
	}
	return first, end
}

// findRivals returns the latest survivors that hold all that the batch's rows
// share. No processor could guess which those are, so it does not branch on it.
func (s *sieve) findRivals(t *table) []int32 {
	rivals := s.rivals[:min(lookBack, s.kept.len())]
	for i := range rivals {
		rivals[i] = int32(s.kept.high - len(rivals) + i)
	}
	for w, needed := range slices.Backward(s.shared) {
		if needed != 0 {
			rivals = holders(rivals, t.cells[w:], t.stride, needed)
		}
	}
	return rivals
}

// holders keeps the rows whose word in cells has every needed bit. Apart from its
// caller, it keeps its values in registers.
//
//go:noinline
func holders(rows []int32, cells []uint64, stride int, needed uint64) []int32 {
	n := 0
	for _, row := range rows {
		if rows[n] = row; needed&^cells[int(row)*stride] == 0 {
			n++
		}
	}
	return rows[:n]
}
