package shrink

import "cmp"

// compare orders inputs from simple to complex: by length, and then byte by
// byte. Every step of shrinking goes down in this order, so shrinking ends.
func compare(a, b string) int {
	if len(a) != len(b) {
		return cmp.Compare(len(a), len(b))
	}
	for i := range len(a) {
		if a[i] != b[i] {
			return compareBytes(a[i], b[i])
		}
	}
	return 0
}

// compareBytes puts the dot first, since it is the empty cell of a grid.
func compareBytes(a, b byte) int {
	rank := func(c byte) int {
		if c == '.' {
			return -1
		}
		return int(c)
	}
	return cmp.Compare(rank(a), rank(b))
}

func every[T any](items []T, holds func(T) bool) bool {
	for _, item := range items {
		if !holds(item) {
			return false
		}
	}
	return true
}

// upTo returns 0, 1, ..., n-1.
func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
