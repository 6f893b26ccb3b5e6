package search

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
)

func TestACrowdAskingForHintsIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const crowd = 20
		h, start, results := NewHints(nil, nil), time.Now(), make(chan error)
		for range crowd {
			go func() {
				results <- h.runLimited(t.Context(), hintTime, func(ctx context.Context) error {
					<-ctx.Done()
					return nil
				})
			}()
		}
		served := 0
		for range crowd {
			if err := <-results; err == nil {
				served++
			} else if errs.KindOf(err) != errs.Busy {
				t.Error(err)
			}
		}
		longest := longestWait + hintTime
		if waited := time.Since(start); waited > longest || served < hintSlots || served > hintSlots*int(longest/hintTime) {
			t.Errorf("%d were served, and the last answer took %v", served, waited)
		}
	})
}
