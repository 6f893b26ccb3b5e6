package throttle

import (
	"strconv"
	"testing"
	"time"
)

func TestTurnsComeBackEvenly(t *testing.T) {
	limit, start := New(2, 2*time.Second), time.Now()
	take := func(key string, after, want time.Duration) {
		t.Helper()
		if got := limit.Take(key, start.Add(after)); got != want {
			t.Errorf("%s after %s: wait %s, want %s", key, after, got, want)
		}
	}
	take("a", 0, 0)
	take("a", 0, 0)
	take("a", 0, time.Second)
	take("b", 0, 0)
	take("a", time.Second/2, time.Second/2) // a refusal costs nothing
	take("a", time.Second, 0)
	limit.Charge("a", start.Add(time.Second), 1000) // at most a period's worth
	take("a", time.Second, 3*time.Second)
}

func TestOnlyRecentKeysAreKept(t *testing.T) {
	limit, now := New(1, time.Second), time.Now()
	for i := range 10_000 {
		now = now.Add(time.Second / 10)
		limit.Take(strconv.Itoa(i), now)
		if i > 0 && limit.Wait(strconv.Itoa(i-1), now) == 0 {
			t.Fatalf("key %d was forgotten too soon", i-1)
		}
	}
	if len(limit.buckets) > 100 {
		t.Errorf("%d buckets are kept", len(limit.buckets))
	}
}
