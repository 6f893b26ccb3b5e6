//go:build !purego

package search

import (
	"bytes"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
)

// A processor without AVX2 takes the jumps to the portable kernels.
func TestSearchIsTheSameWithoutVectors(t *testing.T) {
	defer func(was bool) { vector = was }(vector)
	property.Check(t, func(t *rapid.T) {
		const side = 12
		d, tiles := newDice(t), make([]byte, side*side)
		for i := range tiles {
			tiles[i] = byte(1 + d.IntN(6))
		}
		space := NewWorkspace(1<<24, 1)
		defer space.Release()
		best := func() []byte {
			s := space.Start(side, tiles, 0, newGraph(side, tiles, 0).unfold(nil))
			s.Prove(t.Context(), math.MaxInt)
			return s.Moves
		}
		want, was := best(), vector
		vector = false
		got := best()
		if vector = was; !bytes.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
