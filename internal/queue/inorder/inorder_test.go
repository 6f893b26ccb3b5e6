package inorder

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func sleep(d time.Duration) time.Duration {
	time.Sleep(d)
	return d
}

func TestResultsKeepTheirOrder(t *testing.T) {
	items := []time.Duration{6, 1, 2, 3, 4, 4}
	for jobs, want := range map[int]time.Duration{1: 20, 2: 10, 100: 6} {
		synctest.Test(t, func(t *testing.T) {
			var got []time.Duration
			start := time.Now()
			err := Each(jobs, items, sleep, func(i int, result time.Duration) error {
				got = slices.Insert(got, i, result)
				return nil
			})
			if took := time.Since(start); err != nil || !slices.Equal(got, items) || took != want {
				t.Errorf("%d jobs gave %v, %v in %v; want %v in %v", jobs, got, err, took, items, want)
			}
		})
	}
}

func TestAnErrorStopsTheWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		full, calls, start := errors.New("disk full"), 0, time.Now()
		err := Each(2, []time.Duration{1, 2, 100, 100}, sleep, func(int, time.Duration) error {
			calls++
			return full
		})
		if took := time.Since(start); !errors.Is(err, full) || calls != 1 || took != 2 {
			t.Errorf("got %v after %d results and %v", err, calls, took)
		}
	})
}
