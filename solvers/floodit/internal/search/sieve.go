package search

import (
	"context"
	"math/bits"
)

// A sieve drops each position of a table that another covers: one that has
// reached every region that it has. Of equal positions, one stays.
//
// Comparing all pairs would be too slow, so it splits the table on a region,
// again and again. A position without the region cannot cover one with it.
// The parts with it go first, and so each part meets only the rivals that came
// before it and that hold all the regions its positions share. A part that
// fits a batch is then tested against each rival in one go.
type sieve struct {
	*table
	ctx context.Context
	// rivals lists the survivors so far, which are the first rows of the table.
	// Each level of splitting sets aside, at the front, those that it rules out.
	rivals []uint32
	// shared has a set for each level: the regions that all of its part hold.
	shared []uint64

	sheet sheet
	union []uint64 // the regions that any of the part in hand holds
}

// run sifts a table. If ctx ends, it leaves only some of the survivors.
func (s *sieve) run(ctx context.Context, t *table) {
	words := t.stride - 1
	s.ctx, s.table, s.rivals = ctx, t, resized(s.rivals[:0], t.len(), t.most)[:0]
	if len(s.union) != words {
		s.sheet, s.union, s.shared = zeroed(s.sheet, 64*words), zeroed(s.union, words), zeroed(s.shared, words)
	}
	s.sift(0, t.len(), 0)
	t.resize(len(s.rivals))
	s.ctx = nil
}

// sift handles the rows from low up to high, whose rivals are s.rivals[from:].
func (s *sieve) sift(low, high, from int) {
	if low == high || s.ctx.Err() != nil {
		return
	}
	words, top := len(s.union), len(s.shared)
	s.shared = append(s.shared, s.union...) // room for survey
	known, shared := s.shared[top-words:top], s.shared[top:]
	s.survey(low, high, shared)
	for w := range shared {
		if needed := shared[w] &^ known[w]; needed != 0 {
			from += setAside(s.rivals[from:], s.cells[w:], s.stride, needed)
		}
	}
	if high-low <= batchSize {
		s.siftBatch(low, high, s.rivals[from:])
	} else {
		middle := s.split(low, high)
		s.sift(low, middle, from)
		s.sift(middle, high, from)
	}
	s.shared = s.shared[:top]
}

// survey finds the regions that any of the rows hold, and those that all do.
func (s *sieve) survey(low, high int, shared []uint64) {
	cells, stride := s.cells[low*s.stride:high*s.stride], s.stride
	for w := range shared {
		some, all := uint64(0), ^uint64(0)
		for i := w; i < len(cells); i += stride {
			some, all = some|cells[i], all&cells[i]
		}
		s.union[w], shared[w] = some, all
	}
}

// setAside moves to the front the rows whose word in cells lacks a needed bit,
// and counts them. Apart from its caller, it keeps its values in registers.
//
//go:noinline
func setAside(rows []uint32, cells []uint64, stride int, needed uint64) int {
	n := 0
	for i, row := range rows {
		rows[i], rows[n] = rows[n], row
		if needed&^cells[int(row)*stride] != 0 {
			n++
		}
	}
	return n
}

// split moves the rows that hold some region to the front, and returns where
// the others start. Neither part is empty.
func (s *sieve) split(low, high int) int {
	region, ok := s.divider(low, high)
	if !ok {
		return (low + high) / 2 // the rows are all equal
	}
	cells, stride, shift := s.cells[region>>6:], s.stride, region&63
	for high--; ; {
		for cells[low*stride]>>shift&1 != 0 {
			low++
		}
		for cells[high*stride]>>shift&1 == 0 {
			high--
		}
		if low > high {
			return low
		}
		s.swap(low, high)
	}
}

// divider returns a region that some of the rows hold and some lack: in a
// sample of them, the nearest to an even split.
func (s *sieve) divider(low, high int) (region int, ok bool) {
	const sample = 64
	for i := range sample {
		s.sheet.put(i, s.set(low+(high-low)*i/sample))
	}
	s.sheet.flip()
	least, shared := sample, s.shared[len(s.shared)-len(s.union):]
	for w := range s.union {
		for mixed := s.union[w] &^ shared[w]; mixed != 0; mixed &= mixed - 1 {
			r := w<<6 | bits.TrailingZeros64(mixed)
			off := bits.OnesCount64(s.sheet[r][0]) - sample/2
			if off = max(off, -off); off < least {
				region, least = r, off
			}
		}
	}
	return region, least < sample
}

// siftBatch handles rows that fit a batch. A row that falls strikes no others,
// so the last of a group of equals survives.
func (s *sieve) siftBatch(low, high int, rivals []uint32) {
	for i := range high - low {
		s.sheet.put(i, s.set(low+i))
	}
	s.sheet.flip()
	alive := firstLanes(high - low)
	for _, rival := range rivals {
		strike(&alive, s.sheet, s.union, s.set(int(rival)))
	}
	for i := range high - low {
		if alive.has(i) {
			alive.remove(i)
			strike(&alive, s.sheet, s.union, s.set(low+i))
			alive.add(i)
		}
	}
	for i := range alive.each {
		s.move(len(s.rivals), low+i)
		s.rivals = append(s.rivals, uint32(len(s.rivals)))
	}
}
