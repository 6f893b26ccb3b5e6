package search

import "slices"

// A note is what a sweep knows of a candidate: its area, the detours that it
// needs at least, and a link to its parent. Notes sort best first, and no two
// in a layer are equal.
type note uint64

// A link is the row of a position's parent, and the colour played from there.
type link uint32

const (
	colourBits = 6
	linkBits   = 30
	detourBits = 9
	areaBits   = 64 - detourBits - linkBits

	maxWidth = 1 << (linkBits - colourBits)
)

// newNote caps values that do not fit, which only weakens a rank or a bound.
func newNote(area, detours int, from link) note {
	return note(min(area, 1<<areaBits-1))<<(detourBits+linkBits) | note(min(detours, 1<<detourBits-1))<<linkBits | note(from)
}

func (n note) detours() int { return int(n >> linkBits & (1<<detourBits - 1)) }
func (n note) link() link   { return link(n & (1<<linkBits - 1)) }

func newLink(parent, colour int) link { return link(parent<<colourBits | colour) }

func (l link) parent() int { return int(l >> colourBits) }
func (l link) colour() int { return int(l & (1<<colourBits - 1)) }

// nth returns the note that has n before it, and reorders the notes. It is
// quickselect.
func nth(notes []note, n int) note {
	for len(notes) > 1 {
		a, b, c := notes[len(notes)/4], notes[len(notes)/2], notes[len(notes)-1]
		pivot, below := max(min(a, b), min(max(a, b), c)), 0
		for i, x := range notes { // without a branch to mispredict
			notes[i], notes[below] = notes[below], x
			if x < pivot {
				below++
			}
		}
		switch {
		case n < below:
			notes = notes[:below]
		case n == below:
			return pivot
		case below == 0:
			slices.Sort(notes)
			return notes[n]
		default:
			notes, n = notes[below:], n-below
		}
	}
	return notes[0]
}
