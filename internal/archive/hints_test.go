package archive

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestACrowdAskingForHintsIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const crowd = 20
		a, start, results := &Archive{thinking: make(chan struct{}, thinkers)}, time.Now(), make(chan error)
		for range crowd {
			go func() {
				results <- a.think(t.Context(), thinkingTime, func(ctx context.Context) error {
					<-ctx.Done()
					return nil
				})
			}()
		}
		served := 0
		for range crowd {
			if err := <-results; err == nil {
				served++
			} else if KindOf(err) != Busy {
				t.Error(err)
			}
		}
		longest := queueingTime + thinkingTime
		if waited := time.Since(start); waited > longest || served < thinkers || served > thinkers*int(longest/thinkingTime) {
			t.Errorf("%d were served, and the last answer took %v", served, waited)
		}
	})
}
