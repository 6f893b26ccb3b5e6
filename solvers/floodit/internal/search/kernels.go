package search

import "math/bits"

func transpose(m *[64]lanes) {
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

func spread(to, own, from sheet, first, edges []uint32) {
	for r := range to {
		a, b, c, d := own[r][0], own[r][1], own[r][2], own[r][3]
		for _, n := range edges[first[r]:first[r+1]] {
			l := &from[n]
			a, b, c, d = a|l[0], b|l[1], c|l[2], d|l[3]
		}
		to[r] = lanes{a, b, c, d}
	}
}

func strike(alive *lanes, s sheet, union, set []uint64) {
	escaped := allLanes
	escaped.andNot(alive)
	for w, word := range set {
		for lacks := union[w] &^ word; lacks != 0; lacks &= lacks - 1 {
			escaped.or(&s[w<<6|bits.TrailingZeros64(lacks)])
			if escaped.all() {
				return
			}
		}
	}
	alive.and(&escaped)
}
