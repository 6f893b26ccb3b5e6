package search

import "math/bits"

// batchSize is how many positions are worked on at once.
const batchSize = 256

// lanes holds one bit for each position of a batch.
type lanes [batchSize / 64]uint64

var allLanes = lanes{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}

func (l *lanes) has(i int) bool { return l[i>>6&3]>>(i&63)&1 != 0 }
func (l *lanes) add(i int)      { l[i>>6&3] |= 1 << (i & 63) }
func (l *lanes) none() bool     { return l[0]|l[1]|l[2]|l[3] == 0 }

// completes reports whether every lane is in l or in m.
func (l *lanes) completes(m *lanes) bool {
	return (l[0]|m[0])&(l[1]|m[1])&(l[2]|m[2])&(l[3]|m[3]) == ^uint64(0)
}

func (l *lanes) or(m *lanes) {
	l[0], l[1], l[2], l[3] = l[0]|m[0], l[1]|m[1], l[2]|m[2], l[3]|m[3]
}

func (l *lanes) and(m *lanes) {
	l[0], l[1], l[2], l[3] = l[0]&m[0], l[1]&m[1], l[2]&m[2], l[3]&m[3]
}

func (l *lanes) andNot(m *lanes) {
	l[0], l[1], l[2], l[3] = l[0]&^m[0], l[1]&^m[1], l[2]&^m[2], l[3]&^m[3]
}

// each yields the lanes whose bit is set.
func (l *lanes) each(yield func(int) bool) {
	for q, word := range l {
		for ; word != 0; word &= word - 1 {
			if !yield(q<<6 | bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// firstLanes returns the lanes below n.
func firstLanes(n int) (l lanes) {
	for q := range l {
		l[q] = 1<<min(max(n-64*q, 0), 64) - 1
	}
	return l
}

// A sheet holds a set of regions for each lane, in one of two layouts. By
// region, sheet[r] tells which lanes hold region r. By lane, put and get move
// whole sets in and out. flip changes either layout into the other.
type sheet []lanes

func (s sheet) put(lane int, set []uint64) {
	r, q := lane&63, lane>>6&3
	for _, word := range set {
		s[r][q] = word
		r += 64
	}
}

func (s sheet) get(lane int, set []uint64) {
	r, q := lane&63, lane>>6&3
	for w := range set {
		set[w] = s[r][q]
		r += 64
	}
}

func (s sheet) flip() {
	for ; len(s) > 0; s = s[64:] {
		transpose((*[64]lanes)(s))
	}
}

func (l *lanes) count() (n int) {
	for _, word := range l {
		n += bits.OnesCount64(word)
	}
	return n
}
