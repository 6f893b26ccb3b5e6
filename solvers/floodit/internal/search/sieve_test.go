package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
)

func covers(a, b []uint64) bool {
	return slices.EqualFunc(a, b, func(a, b uint64) bool { return b&^a == 0 })
}

func TestSieveKeepsExactlyTheUncovered(t *testing.T) {
	var s sieve
	property.Check(t, func(t *rapid.T) {
		d := newDice(t)
		words, rows := 1+d.IntN(3), d.IntN(1200)
		// Few regions vary, so many rows are covered or equal; with none, all are.
		base, varying := d.set(words, 1), make([]uint64, words)
		for range d.IntN(24) {
			varying[d.IntN(words)] |= 1 << d.IntN(64)
		}
		var all table
		all.reset(words, rows)
		all.resize(rows)
		var want [][]uint64
		for i := range rows {
			set := d.set(words, 1)
			for w := range set {
				set[w] = base[w] ^ set[w]&varying[w]
			}
			copy(all.set(i), set)
			*all.note(i) = set[0]
			if !slices.ContainsFunc(want, func(kept []uint64) bool { return covers(kept, set) }) {
				want = append(slices.DeleteFunc(want, func(kept []uint64) bool { return covers(set, kept) }), set)
			}
		}

		all.resize(s.run(t.Context(), &all, span{0, rows}).high)
		var got [][]uint64
		for i := range all.len() {
			if got = append(got, all.set(i)); *all.note(i) != got[i][0] {
				t.Fatalf("row %d has another's note", i)
			}
		}
		slices.SortFunc(got, slices.Compare)
		slices.SortFunc(want, slices.Compare)
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("kept %d rows, which are not the %d uncovered", len(got), len(want))
		}
	})
}

// Past its look-back and its part, a sieve may keep a covered position, but it
// must never drop the only one that covers another.
func TestSiftingInPartsCoversEveryPosition(t *testing.T) {
	const rows = 3 * largestPart
	d, s := dice{rand.New(rand.NewPCG(1, 0))}, &sweep{ctx: t.Context(), jobs: 2}
	s.prepare(d.graph())
	s.candidates.reset(1, rows)
	s.candidates.resize(rows)
	sets := make([]uint64, rows)
	for i := range sets {
		sets[i] = d.word(1) & (1<<30 - 1) << 20
		s.candidates.set(i)[0] = sets[i]
	}
	s.sift()
	kept := make([]uint64, s.candidates.len())
	for i := range kept {
		kept[i] = s.candidates.set(i)[0]
	}
	for _, set := range sets {
		if !slices.ContainsFunc(kept, func(k uint64) bool { return set&^k == 0 }) {
			t.Fatalf("nothing that was kept covers %x", set)
		}
	}
	if len(kept) > rows*2/3 {
		t.Errorf("it kept %d of %d rows", len(kept), rows)
	}
}

func TestNthMatchesSorting(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		notes := rapid.SliceOfN(rapid.Make[note](), 1, 100).Draw(t, "notes")
		n := rapid.IntRange(0, len(notes)-1).Draw(t, "n")
		want := slices.Sorted(slices.Values(notes))[n]
		if got := nth(notes, n); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}
