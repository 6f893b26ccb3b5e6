// Package search finds short Flood-It games, and proves the shortest.
//
// # The game that it plays
//
// A region is reached once the flood holds it or touches it. A move floods the
// reached regions of its colour, and so reaches their neighbours. What can
// happen next depends only on what is reached, and reaching more never hurts.
//
// Every colour outside the flood is cleared by exactly one move: its last. As
// soon as all of a colour is reached, that move may as well be played, since it
// must come some time and can only help the moves after it. Any other move is a
// detour. So a game's length is the number of colours plus its detours, and the
// search plays only detours, clearing colours free whenever it can. A position
// is then just the set of reached regions.
//
// # What it may leave out
//
// A breadth-first [sweep] has a layer for each detour, and drops a position
//
//   - that another in its layer is found to cover, by having reached all that it
//     has: the other can copy whatever it would play (see [sieve]);
//   - that cannot win within the limit even in the relaxed game, where a detour
//     plays every colour at once. That reaches all that any real detour would,
//     so no real game is shorter (see [batch.relax]; the idea is Aaron Puchert's).
//     In a wide layer, its last detours play one colour each (see [batch.tryEndings]);
//   - that comes of two detours whose other order is as good (see
//     [sweep.worthPlaying]).
//
// A sweep that finds no game has proved that none is within its limit.
//
// # Why it is fast
//
// A [batch] holds 256 positions with one bit of each in every word, so they all
// share each instruction, whatever the size of the board. The batches of a wide
// layer are shared between goroutines (see [sweep.each]).
package search
