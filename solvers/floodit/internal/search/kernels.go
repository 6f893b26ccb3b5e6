package search

// These are the search's inner loops, in portable Go. Where a processor has
// vector instructions, kernels_amd64.s stands in for them, and the tests hold
// the two to the same results.

// transposeGo mirrors four 64 × 64 matrices of bits, one in each quarter of
// the lanes, by swapping ever smaller blocks across the diagonal.
func transposeGo(m *[64]lanes) {
	mask := uint64(1<<32 - 1)
	for step := 32; step > 0; step, mask = step>>1, mask^mask<<(step>>1) {
		for i := 0; i < 64; i = (i + step + 1) &^ step {
			a, b := &m[i&63], &m[(i+step)&63]
			for q := range a {
				t := (a[q]>>(step&63) ^ b[q]) & mask
				a[q] ^= t << (step & 63)
				b[q] ^= t
			}
		}
	}
}

// gateGo keeps each region in the lanes that play its colour.
func gateGo(to, from sheet, colour []uint8, playing []lanes) {
	for r, c := range colour {
		to[r] = from[r]
		to[r].and(&playing[c])
	}
}

// spreadGo gives each region of to its lanes in own, and those of its
// neighbours in from. The lists of neighbours are laid out as in a graph.
func spreadGo(to, own, from sheet, first, edges []uint32) {
	for r := range to {
		a, b, c, d := own[r][0], own[r][1], own[r][2], own[r][3]
		for _, n := range edges[first[r]:first[r+1]] {
			l := &from[n]
			a, b, c, d = a|l[0], b|l[1], c|l[2], d|l[3]
		}
		l := &to[r]
		l[0], l[1], l[2], l[3] = a, b, c, d
	}
}

// clearColourGo finds the lanes, not yet cleared, that hold all the members of
// a colour, and gives them its borders. It reports whether there were any.
// It takes the regions below low to be held already.
func clearColourGo(s sheet, cleared *lanes, members, borders []uint32, low int) bool {
	ready := allLanes
	ready.andNot(cleared)
	// The farthest member is the likeliest to be missing.
	for i := len(members) - 1; i >= 0 && int(members[i]) >= low && !ready.none(); i-- {
		ready.and(&s[members[i]])
	}
	if ready.none() {
		return false
	}
	cleared.or(&ready)
	for i := len(borders) - 1; i >= 0 && int(borders[i]) >= low; i-- {
		s[borders[i]].or(&ready)
	}
	return true
}

// tallyGo adds to each lane's count the regions that it holds in s, whose
// length is a multiple of eight. counts[i] is bit i of every count.
func tallyGo(counts *[64]lanes, s sheet) {
	for ; len(s) > 0; s = s[8:] {
		for q := range allLanes {
			var twos, fours [2]uint64
			for i := range 4 {
				counts[0][q], twos[i&1] = addBits(counts[0][q], s[2*i][q], s[2*i+1][q])
				if i&1 == 1 {
					counts[1][q], fours[i>>1] = addBits(counts[1][q], twos[0], twos[1])
				}
			}
			var carry uint64
			counts[2][q], carry = addBits(counts[2][q], fours[0], fours[1])
			for i := 3; carry != 0; i++ {
				counts[i][q], carry = counts[i][q]^carry, counts[i][q]&carry
			}
		}
	}
}

// addBits is 64 full adders side by side.
func addBits(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }

// strikeGo takes from alive the lanes that one of some rows of cells covers.
func strikeGo(alive *lanes, outside sheet, cells []uint64, stride int, rows []int32, first int) {
	for _, row := range rows {
		keepUncovered(alive, outside, cells[int(row)*stride:], first)
	}
}

// strikeOwnGo is strikeGo for the rows of the lanes themselves. A lane that has
// fallen strikes no others, so one of a group of equals survives.
func strikeOwnGo(alive *lanes, outside sheet, cells []uint64, stride, first int) {
	for i := range batchSize {
		if alive.has(i) {
			keepUncovered(alive, outside, cells[i*stride:], first)
			alive.add(i)
		}
	}
}

// keepUncovered keeps the lanes that hold a region outside set. It looks only at
// the bytes of set from first on, for each of which outside has 32 entries, laid
// out as in a sieve.
func keepUncovered(alive *lanes, outside sheet, set []uint64, first int) {
	var a, b, c, d uint64
	for i := first; len(outside) >= 32; i, outside = i+1, outside[32:] {
		regions := set[i>>3] >> (i & 7 * 8)
		l, m := &outside[regions&15], &outside[16+regions>>4&15]
		a, b, c, d = a|l[0]|m[0], b|l[1]|m[1], c|l[2]|m[2], d|l[3]|m[3]
	}
	alive.and(&lanes{a, b, c, d})
}

// sortColoursGo returns, a bit each, the colours of which set holds no region,
// those of which it holds all, and those of which it holds no more than parent.
// The members are laid out as in a graph.
func sortColoursGo(members [][4]uint64, set, parent []uint64) (unreached, cleared, unchanged uint64) {
	for c := range 4 * len(members) / len(set) {
		var held, lacked, gained uint64
		for w, word := range set {
			all := members[c/4*len(set)+w][c&3]
			held, lacked, gained = held|all&word, lacked|all&^word, gained|all&word&^parent[w]
		}
		unreached |= (1 - min(held, 1)) << c
		cleared |= (1 - min(lacked, 1)) << c
		unchanged |= (1 - min(gained, 1)) << c
	}
	return unreached, cleared, unchanged
}
