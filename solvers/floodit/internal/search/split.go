package search

import "math/bits"

// split moves the rows that hold some region to the front, and returns where
// the others start. Neither part is empty.
func (s *sieve) split(t *table, rows span) int {
	s.fit(t)
	region, ok := s.divider(t, rows)
	if !ok {
		return (rows.low + rows.high) / 2 // the rows are all equal
	}
	// From each end it notes the misplaced rows, 64 at a time, and swaps them in
	// pairs. A branch on each row would be mispredicted half the time.
	var left, right uint64 // in the blocks from low and up to high
	low, high := rows.low, rows.high
	for high-low >= 2*64 {
		if left == 0 {
			left = ^t.column(low, region)
		}
		if right == 0 {
			right = t.column(high-64, region)
		}
		for ; left != 0 && right != 0; left, right = left&(left-1), right&(right-1) {
			t.swap(low+bits.TrailingZeros64(left), high-64+bits.TrailingZeros64(right))
		}
		if left == 0 {
			low += 64
		}
		if right == 0 {
			high -= 64
		}
	}
	holds := func(row int) bool { return t.cells[row*t.stride+region>>6]>>(region&63)&1 != 0 }
	for high--; ; t.swap(low, high) {
		for holds(low) {
			low++
		}
		for !holds(high) {
			high--
		}
		if low > high {
			return low
		}
	}
}

// column tells which of 64 rows, from one on, hold a region.
func (t *table) column(row, region int) (held uint64) {
	cells, stride, shift := t.cells[row*t.stride+region>>6:], t.stride, region&63
	for i := range 64 {
		held = held>>1 | cells[i*stride]>>shift<<63
	}
	return held
}

// divider returns a region that some of the rows hold and some lack: in a
// sample of them, the nearest to an even split.
func (s *sieve) divider(t *table, rows span) (region int, ok bool) {
	const sample = 64
	for i := range sample {
		s.sheet.put(i, t.set(rows.low+rows.len()*i/sample))
	}
	s.sheet.flip()
	least := sample / 2
	for r := range s.sheet {
		off := bits.OnesCount64(s.sheet[r][0]) - sample/2
		if off = max(off, -off); off < least {
			region, least = r, off
		}
	}
	if least < sample/2 {
		return region, true
	}
	s.survey(t, rows) // the sample is all alike
	for w := range s.union {
		if mixed := s.union[w] &^ s.shared[w]; mixed != 0 {
			return w<<6 | bits.TrailingZeros64(mixed), true
		}
	}
	return 0, false
}
