package search

// A table is a list of positions. Each row is a set of regions, then one word
// of its owner's choosing.
type table struct {
	cells  []uint64
	stride int // words in a row
	most   int // rows that the table may come to hold
}

func (t *table) reset(words, most int) { *t = table{t.cells[:0], words + 1, most} }

func (t *table) len() int { return len(t.cells) / t.stride }

func (t *table) row(i int) []uint64 { return t.cells[i*t.stride:][:t.stride] }

func (t *table) rows(p span) []uint64 { return t.cells[p.low*t.stride : p.high*t.stride] }

func (t *table) set(i int) []uint64 { return t.cells[i*t.stride:][:t.stride-1] }

func (t *table) note(i int) *uint64 { return &t.cells[(i+1)*t.stride-1] }

// resize makes the table n rows long. New rows hold anything.
func (t *table) resize(n int) { t.cells = resized(t.cells, n*t.stride, t.most*t.stride) }

// move copies a row to an earlier one.
func (t *table) move(to, from int) {
	dst := t.row(to)
	for w, word := range t.row(from) {
		dst[w] = word
	}
}

// gather moves spans, which are in order, to the front, and ends the table after them.
func (t *table) gather(spans []span) {
	row := 0
	for _, p := range spans {
		if p.low != row {
			copy(t.cells[row*t.stride:], t.rows(p))
		}
		row += p.len()
	}
	t.resize(row)
}

func (t *table) swap(i, j int) {
	a, b := t.row(i), t.row(j)
	for w := range a {
		a[w], b[w] = b[w], a[w]
	}
}

// resized returns s with a length of n. It grows eightfold, in steps that end
// exactly at most, so all that it leaves to the collector is a seventh of that.
func resized[E any](s []E, n, most int) []E {
	if n <= cap(s) {
		return s[:n]
	}
	size := max(n, most)
	for size/8 >= max(n, 1024) {
		size /= 8
	}
	return append(make([]E, 0, size), s...)[:n]
}
