//go:build !amd64 || purego

package floodit

type greedyPair struct{}

func (*Board) isSmall() bool { return false }

func (*greedyPair) play(a, b *Board) (aMoves, bMoves []byte) { return a.greedyAny(), b.greedyAny() }
