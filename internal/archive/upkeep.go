package archive

import (
	"context"
	"errors"
	"log/slog"
	"time"
)

// RunUpkeep does a server's chores until ctx ends: it completes the attempts of an
// earlier release, and deletes what killed additions of problems have left.
func (a *Archive) RunUpkeep(ctx context.Context, log *slog.Logger) {
	for tick := time.Tick(30 * time.Second); ; {
		if err := errors.Join(a.Catalog.DiscardAbandoned(ctx), a.Attempts.FillFingerprints(ctx)); err != nil && ctx.Err() == nil {
			log.WarnContext(ctx, "upkeep failed, and will be tried again", "error", err)
		}
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
	}
}
