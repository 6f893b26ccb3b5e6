package archive

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"
)

// StartUpkeep does a server's chores until stop is called, which waits for them: it completes
// the attempts of an earlier release, and deletes what killed additions of problems have left.
func (a *Archive) StartUpkeep(ctx context.Context, log *slog.Logger) (stop func()) {
	const every = 30 * time.Second
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		for tick := time.Tick(every); ; {
			if err := errors.Join(a.Catalog.DiscardAbandoned(ctx), a.Attempts.FillFingerprints(ctx)); err != nil && ctx.Err() == nil {
				log.WarnContext(ctx, "upkeep failed, and will be tried again", "error", err)
			}
			select {
			case <-tick:
			case <-ctx.Done():
				return
			}
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}
