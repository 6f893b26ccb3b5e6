package shrink

import (
	"context"
	"hash/maphash"
	"iter"

	"github.com/contestarchive/contest-archive/internal/queue/inorder"
)

// An Edit makes a candidate, or returns nil if it has none to offer. Edits are
// cheap to list, and are carried out only when their turn comes.
type Edit func() []byte

// A Driver tries candidates, several at a time, and adopts the first that counts.
// Its results are those that a single worker would give. T is what a try finds out.
type Driver[T any] struct {
	Workers int
	// Wanted reports whether a candidate is worth a try.
	Wanted func(candidate []byte) bool
	// Try is called from several goroutines at once, and should return soon after
	// its context ends. An error stops the driver.
	Try func(ctx context.Context, candidate []byte) (T, error)
	// Adopt is told of each try in order, and reports whether the candidate takes
	// the place of the best input.
	Adopt func(candidate []byte, result T) bool

	Err error // the error that stopped the driver

	seed     maphash.Seed
	rejected map[uint64]bool // different edits often give the same candidate
}

// Forget lets the candidates that were not adopted be tried again.
func (d *Driver[T]) Forget() { clear(d.rejected) }

// Pass goes once through the edits of the best input, and reports whether any was
// adopted. After that, it lists the edits of the new input and goes on from the same
// place: those before it have just failed on much the same input.
func (d *Driver[T]) Pass(ctx context.Context, edits iter.Seq[Edit]) (adopted bool) {
	for place := 0; ; adopted = true {
		if place = d.first(ctx, edits, place); place < 0 {
			return adopted
		}
	}
}

// First goes through the edits until one is adopted, and reports whether one was.
func (d *Driver[T]) First(ctx context.Context, edits iter.Seq[Edit]) bool {
	return d.first(ctx, edits, 0) >= 0
}

// first returns the place of the edit that is adopted, or -1.
func (d *Driver[T]) first(ctx context.Context, edits iter.Seq[Edit], skip int) int {
	type candidate struct {
		input []byte
		place int
	}
	if d.rejected == nil {
		d.seed, d.rejected = maphash.MakeSeed(), map[uint64]bool{}
	}
	wanted := func(input []byte) bool {
		return input != nil && !d.rejected[maphash.Bytes(d.seed, input)] && d.Wanted(input)
	}
	candidates := func(yield func(candidate) bool) {
		place := -1
		for edit := range edits {
			if place++; place < skip {
				continue
			}
			if ctx.Err() != nil || d.Err != nil {
				return
			}
			if input := edit(); wanted(input) && !yield(candidate{input, place}) {
				return
			}
		}
	}
	adopted := -1
	try := func(ctx context.Context, c candidate) (T, error) { return d.Try(ctx, c.input) }
	err := inorder.Ahead(ctx, d.Workers, candidates, try, func(c candidate, result T) bool {
		switch {
		case !wanted(c.input): // an earlier try has ruled it out since
		case d.Adopt(c.input, result):
			adopted = c.place
		default:
			d.rejected[maphash.Bytes(d.seed, c.input)] = true
		}
		return adopted < 0
	})
	if err != nil && ctx.Err() == nil {
		d.Err = err
	}
	return adopted
}
