package shrink_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A format is a made-up contest problem: a generator of legal inputs, a
// validator written without the rules, and a bug that some inputs bring out.
type format struct {
	name     string
	rules    string // their layout, and perhaps " where " and one condition
	generate func(w *writer, n int)
	// read consumes an input, demands what makes it legal, and reports whether
	// it brings out the bug.
	read     func(r *reader) (fails bool)
	smallest int // the most bytes that shrinking may leave
}

var formats = []format{
	{"list", "n; a[n]",
		func(w *writer, n int) { w.line(n); w.line(w.numbers(n, 1, 1e9)...) },
		func(r *reader) bool { return sum(r.line(r.count(1))) >= 1<<31 }, 44},
	{"cases", "t; repeat t:;   n;   repeat n:;     a b",
		func(w *writer, n int) {
			w.line(1 + n/8)
			for range 1 + n/8 {
				k := w.between(1, n)
				w.line(k)
				for range k {
					w.line(w.numbers(2, -500, 500)...)
				}
			}
		},
		func(r *reader) (fails bool) {
			for range r.count(1) {
				negative := 0
				for range r.count(1) {
					if slices.Max(r.line(2)) < 0 {
						negative++
					}
				}
				fails = fails || negative >= 2
			}
			return fails
		}, 16},
	{"terminator", "repeat until \"0\":;   n;   a[n]; b",
		func(w *writer, n int) {
			for range w.between(1, 9) {
				k := w.between(1, n)
				w.line(k)
				w.line(w.numbers(k, 1, 9999)...)
			}
			w.line(0)
		},
		func(r *reader) (fails bool) {
			for n := r.count(0); n > 0; n = r.count(0) {
				fails = !slices.IsSorted(r.line(n)) || fails
			}
			return fails
		}, 8},
	{"rows with their own counts", "n; repeat n:;   m (a b)[m]",
		func(w *writer, n int) {
			w.line(n)
			for range n {
				k := w.between(1, 5)
				w.line(append([]int{k}, w.numbers(2*k, 1, 9999)...)...)
			}
		},
		func(r *reader) (fails bool) {
			for range r.count(1) {
				row := r.line(-1)
				r.demand(len(row) > 1 && len(row) == 1+2*row[0])
				fails = fails || row[0] > 2
			}
			return fails
		}, 16},
	{"grid", "n m; repeat n:;   s where len(s) = m",
		func(w *writer, n int) {
			columns := w.between(2, 40)
			w.line(n, columns)
			for range n {
				for range columns {
					w.WriteByte("..#"[w.IntN(3)])
				}
				w.WriteByte('\n')
			}
		},
		func(r *reader) (fails bool) {
			size, above := r.line(2), ""
			for range size[0] {
				row := r.text()
				r.demand(len(row) == size[1] && strings.Trim(row, ".#") == "")
				at := strings.Index(row, "##")
				fails, above = fails || at >= 0 && above != "" && above[at] == '#', row
			}
			return fails
		}, 10},
	{"permutation", "n; a[n] where permutation(a)",
		func(w *writer, n int) { w.line(n); w.line(shift(w.Perm(n), 1)...) },
		func(r *reader) bool {
			p := shift(r.line(r.count(1)), -1)
			for i, value := range slices.Sorted(slices.Values(p)) {
				r.demand(i == value)
			}
			return slices.ContainsFunc(p, func(i int) bool { return p[p[i]] != i && p[p[p[i]]] != i })
		}, 10},
	{"sorted indices", "a n; repeat n:;   b where ascending(b)",
		func(w *writer, n int) {
			w.line(3*n, n)
			for _, i := range slices.Sorted(slices.Values(w.Perm(3 * n)[:n])) {
				w.line(i + 1)
			}
		},
		func(r *reader) bool {
			size, last, gaps := r.line(2), 0, 0
			for range size[1] {
				next := r.count(last + 1)
				r.demand(next <= size[0])
				if next > last+1 {
					gaps++
				}
				last = next
			}
			return gaps >= 3
		}, 10},
	{"tree as edges", "n; a[n]; repeat n-1:;   b c where tree(b, c)",
		func(w *writer, n int) {
			w.line(n)
			w.line(w.numbers(n, 1, 1e6)...)
			for _, e := range w.tree(n) {
				w.line(e[0]+1, e[1]+1)
			}
		},
		func(r *reader) bool {
			n := r.count(2)
			r.line(n)
			return branchings(r.connected(n, r.edges(n-1, 2, 1))) >= 2
		}, 34},
	{"tree as two lists", "n; a[n-1]; b[n-1] where tree(a, b)",
		func(w *writer, n int) {
			var ends [2][]int
			for _, e := range w.tree(n) {
				ends[0], ends[1] = append(ends[0], e[0]), append(ends[1], e[1])
			}
			w.line(n)
			w.line(ends[0]...)
			w.line(ends[1]...)
		},
		func(r *reader) bool {
			n := r.count(2)
			var edges [][]int
			from, to := r.line(n-1), r.line(n-1)
			for i := range from {
				edges = append(edges, []int{from[i], to[i]})
			}
			return branchings(r.connected(n, edges)) >= 2
		}, 22},
	{"tree as parents", "n; a[n-1] where a <= position(a)",
		func(w *writer, n int) {
			var parents []int
			for child := 2; child <= n; child++ {
				parents = append(parents, w.between(max(1, child-4), child-1))
			}
			w.line(n)
			w.line(parents...)
		},
		func(r *reader) bool {
			depths := []int{0}
			for _, parent := range r.line(r.count(2) - 1) {
				depths = append(depths, depths[parent-1]+1)
			}
			return slices.Max(depths) >= 5
		}, 12},
	{"connected graph", "a n; repeat n:;   b c d where connected(b, c)",
		func(w *writer, n int) {
			edges := w.tree(n)
			for range w.IntN(2 * n) {
				if a, b := w.IntN(n), w.IntN(n); a != b && !slices.Contains(edges, [2]int{a, b}) && !slices.Contains(edges, [2]int{b, a}) {
					edges = append(edges, [2]int{a, b})
				}
			}
			w.line(n, len(edges))
			for _, e := range edges {
				w.line(e[0]+1, e[1]+1, w.between(1, 1e6))
			}
		},
		func(r *reader) bool {
			size := r.line(2)
			r.connected(size[0], r.edges(size[1], 3, 1))
			return size[1] > size[0] // two cycles
		}, 34},
	{"commands", "n; repeat n:;   one of:;     \"pop\";     \"push\" a",
		func(w *writer, n int) {
			w.line(n)
			for range n {
				w.WriteString([]string{"pop\n", fmt.Sprintln("push", w.between(1, 1e6))}[w.IntN(2)])
			}
		},
		func(r *reader) bool {
			var order []byte
			for range r.count(1) {
				line := r.text()
				number, isPush := strings.CutPrefix(line, "push ")
				_, err := strconv.Atoi(number)
				r.demand(line == "pop" || isPush && err == nil)
				order = append(order, line[1])
			}
			return strings.Contains(string(order), "uoo")
		}, 17},
}

// judge reports whether an input is legal, and whether it then fails.
func (f format) judge(input []byte) (legal, fails bool) {
	defer func() { _ = recover() }() // the reader panics on an illegal input
	r := &reader{rest: string(input)}
	failed := f.read(r)
	r.demand(r.rest == "")
	return true, failed
}

func (f format) input(random *rand.Rand, n int) []byte {
	w := &writer{Rand: random}
	f.generate(w, n)
	return []byte(w.String())
}

// examples returns inputs like a package's tests: a few small and some large.
func (f format) examples(random *rand.Rand) [][]byte {
	var all [][]byte
	for _, n := range []int{2, 3, 4, 6, 9, 15, 24, 40, 70, 120} {
		all = append(all, f.input(random, n))
	}
	return all
}

type writer struct {
	strings.Builder
	*rand.Rand
}

func (w *writer) line(numbers ...int) { fmt.Fprintln(w, strings.Trim(fmt.Sprint(numbers), "[]")) }

func (w *writer) between(low, high int) int { return low + w.IntN(high-low+1) }

func (w *writer) numbers(n, low, high int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = w.between(low, high)
	}
	return all
}

func (w *writer) tree(n int) (edges [][2]int) {
	names := w.Perm(n)
	for _, v := range w.Perm(n - 1) {
		edges = append(edges, [2]int{names[v+1], names[w.IntN(v+1)]})
	}
	return edges
}

type reader struct{ rest string }

func (*reader) demand(holds bool) {
	if !holds {
		panic("illegal input")
	}
}

func (r *reader) text() string {
	line, rest, ok := strings.Cut(r.rest, "\n")
	r.demand(ok)
	r.rest = rest
	return line
}

// line reads a line of n numbers, or of any number of them if n is -1.
func (r *reader) line(n int) (numbers []int) {
	for word := range strings.SplitSeq(r.text(), " ") {
		number, err := strconv.Atoi(word)
		r.demand(err == nil)
		numbers = append(numbers, number)
	}
	r.demand(n == -1 || n == len(numbers))
	return numbers
}

func (r *reader) count(least int) int {
	n := r.line(1)[0]
	r.demand(n >= least)
	return n
}

func (r *reader) edges(n, width, base int) (all [][]int) {
	for range n {
		all = append(all, shift(r.line(width)[:2], -base))
	}
	return all
}

// connected demands a connected graph without loops or repeated edges, and
// returns each vertex's neighbours.
func (r *reader) connected(n int, edges [][]int) [][]int {
	next := make([][]int, n)
	for _, e := range edges {
		r.demand(e[0] != e[1] && !slices.Contains(next[e[0]], e[1]))
		next[e[0]], next[e[1]] = append(next[e[0]], e[1]), append(next[e[1]], e[0])
	}
	reached := []int{0}
	for i := 0; i < len(reached); i++ {
		for _, v := range next[reached[i]] {
			if !slices.Contains(reached, v) {
				reached = append(reached, v)
			}
		}
	}
	r.demand(len(reached) == n)
	return next
}

func branchings(next [][]int) int {
	return len(slices.DeleteFunc(next, func(neighbours []int) bool { return len(neighbours) < 3 }))
}

func shift(numbers []int, by int) []int {
	for i := range numbers {
		numbers[i] += by
	}
	return numbers
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}
