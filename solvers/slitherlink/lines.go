package slitherlink

import (
	"math/bits"
	"slices"
)

// A line is a set of drawn segments that touch one another.
type line struct {
	start    int // its first dot
	segments []int
	closed   bool // it holds a cycle
}

// lines returns the drawing's lines, the largest first. It walks each from its
// first dot, rubbing out the ways that it takes.
func (b *Board) lines() []line {
	const reached = 1 << 4 // beside a dot's ways
	ways, drawn := b.ways()
	var (
		lines    []line
		segments = make([]int, 0, drawn) // shared by all the lines
		stack    = make([]int, 0, 64)
		steps    = [...]int{-1, 1, -b.stride(), b.stride()}
	)
	for start := 0; len(segments) < drawn; start += 2 {
		if ways[start]&^reached == 0 {
			continue
		}
		from, closed := len(segments), false
		for stack = append(stack, start); len(stack) > 0; {
			at := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for left := ways[at] &^ reached; left != 0; left &= left - 1 {
				way := bits.TrailingZeros8(left)
				next := at + 2*steps[way]
				segments = append(segments, at+steps[way])
				if ways[next]&reached == 0 {
					stack = append(stack, next)
				} else {
					closed = true
				}
				ways[next] = ways[next]&^(1<<(way^1)) | reached
			}
			ways[at] = reached
		}
		lines = append(lines, line{start, slices.Clip(segments[from:]), closed})
	}
	slices.SortStableFunc(lines, func(a, b line) int { return len(b.segments) - len(a.segments) })
	return lines
}

// ways returns a bit for each drawn segment at each dot (left, right, up, down),
// and the number of drawn segments.
func (b *Board) ways() (ways []uint8, drawn int) {
	ways = make([]uint8, len(b.grid))
	for row := range 2*b.height + 1 {
		along, backward, forward := 1, uint8(1), uint8(2)
		if row%2 == 1 {
			along, backward, forward = b.stride(), 4, 8
		}
		for i, end := row*b.stride()+1-row%2, (row+1)*b.stride(); i < end; i += 2 {
			n := ink[b.grid[i]]
			ways[i-along] |= n * forward
			ways[i+along] |= n * backward
			drawn += int(n)
		}
	}
	return ways, drawn
}
