package submission

import (
	"context"
	"io"

	"github.com/contestarchive/contest-archive/internal/unpack"
)

// ContestBytes holds any input that the contests allow. It is how much of an input
// a page shows, and how much the known mistakes are tried on.
const ContestBytes = 256 << 10

// makeRoom comes before work on the whole of some stored files. If one is large,
// or may unpack to any size, the work is heavy and waits to run alone: a small
// request can ask for it, so nothing else bounds its memory. An id of 0 is no file.
func (ss *Submissions) makeRoom(ctx context.Context, fileIDs ...int64) (heavy bool, leave func(), err error) {
	for _, id := range fileIDs {
		if id == 0 || heavy {
			continue
		}
		file, err := ss.db.File(ctx, id)
		if err != nil {
			return false, nil, err
		}
		start, err := io.ReadAll(io.LimitReader(file, 8))
		if err != nil {
			return false, nil, err
		}
		heavy = file.Size > ContestBytes || unpack.IsPacked(start)
	}
	if !heavy {
		return false, func() {}, nil
	}
	select {
	case ss.heavy <- struct{}{}:
		return true, func() { <-ss.heavy }, nil
	case <-ctx.Done():
		return true, nil, ctx.Err()
	}
}
