//go:build !amd64 || purego

package floodit

func (*Board) greedySmall() (moves []byte, ok bool) { return nil, false }
