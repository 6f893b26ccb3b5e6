package search

import "sync"

// A Workspace is memory for searches, which take turns in it. It is not safe
// for concurrent use.
type Workspace struct {
	memory int64
	sweep  sweep
}

var workspaces = sync.Pool{New: func() any { return new(Workspace) }}

// NewWorkspace returns a workspace that holds at most so many bytes, or what
// the narrowest beam needs if that is more. Its searches use up to jobs
// goroutines; each beyond the first needs a few sheets more.
func NewWorkspace(memory int64, jobs int) *Workspace {
	w := workspaces.Get().(*Workspace)
	w.memory, w.sweep.jobs = memory, jobs
	return w
}

// Release ends the use of w and of its searches. Only a small workspace is kept
// for the next board, so an idle program holds little.
func (w *Workspace) Release() {
	const small = 1 << 20 // words
	if s := &w.sweep; cap(s.candidates.cells)+cap(s.history) <= small {
		s.ctx, s.helpers = nil, nil
		workspaces.Put(w)
	}
}

// A room is the most that a sweep may hold: positions in a layer, and links in
// its history.
type room struct{ positions, links int }

// room returns how large a sweep's lists may grow, when a position is a set of
// so many words, and games have up to so many detours.
func (w *Workspace) room(words, detours int) room {
	const word, index = 8, 4 // bytes
	row := word * int64(words+1)
	// A position has a row in the layer, rows among the candidates with their
	// ranking and rivals, and a link in each layer of the history.
	each := row + backlog*(row+word+index) + index*int64(detours)
	each += each / 7                               // see resized
	fixed := (8 + maxEnding + 2) * batchSize * row // the sheets, and the candidates' margin
	width := int(min(max((w.memory-fixed)/each, 1), maxWidth))
	return room{positions: width, links: width * detours}
}
