package sat

// order chooses what to guess: the open variable that has been most active in
// recent conflicts, with the value that it last had.
type order struct {
	activities []float32
	bump       float32 // what a conflict adds; it grows, so old conflicts fade
	phases     []value
	heap       []variable // the most active first; it holds every open one
	slots      []int32    // a variable's index in the heap plus one, or one of these:
}

const (
	neverGuessed = 0
	offHeap      = -1
)

func newOrder(size int) order {
	return order{
		activities: make([]float32, size), bump: 1, phases: make([]value, size),
		heap: make([]variable, 0, size), slots: make([]int32, size),
	}
}

// admit lets a variable be guessed. Until there are conflicts the guesses go in
// reading order, which keeps the undecided part of the board in one piece.
func (o *order) admit(v variable) {
	o.slots[v], o.activities[v] = offHeap, 1e-9*float32(len(o.slots)-int(v))
	o.release(v, no)
}

// release notes that a variable has lost this value.
func (o *order) release(v variable, had value) {
	o.phases[v] = had
	if o.slots[v] == offHeap {
		o.heap = append(o.heap, v)
		o.raise(v, int32(len(o.heap)-1))
	}
}

// blame notes that a variable took part in a conflict.
func (o *order) blame(v variable) {
	o.activities[v] += o.bump
	if slot := o.slots[v]; slot > neverGuessed {
		o.raise(v, slot-1)
	}
}

// age makes the conflicts so far count for less than the next.
func (o *order) age() {
	const fade, ceiling = 0.95, 1e30
	if o.bump /= fade; o.bump > ceiling {
		o.bump /= ceiling
		for v := range o.activities {
			o.activities[v] /= ceiling
		}
	}
}

func (o *order) raise(v variable, at int32) {
	for ; at > 0 && o.activities[o.heap[(at-1)/2]] < o.activities[v]; at = (at - 1) / 2 {
		o.put(o.heap[(at-1)/2], at)
	}
	o.put(v, at)
}

func (o *order) put(v variable, at int32) { o.heap[at], o.slots[v] = v, at+1 }

// next takes the most active open variable, if there is one.
func (o *order) next(values []value) variable {
	for len(o.heap) > 0 {
		if v := o.pop(); values[v] == open {
			return v
		}
	}
	return noVariable
}

func (o *order) pop() variable {
	size := int32(len(o.heap) - 1)
	top, last, at := o.heap[0], o.heap[size], int32(0)
	for child := int32(1); child < size; child = 2*at + 1 {
		if child+1 < size && o.activities[o.heap[child+1]] > o.activities[o.heap[child]] {
			child++
		}
		if o.activities[o.heap[child]] <= o.activities[last] {
			break
		}
		o.put(o.heap[child], at)
		at = child
	}
	o.put(last, at)
	o.heap, o.slots[top] = o.heap[:size], offHeap
	return top
}
