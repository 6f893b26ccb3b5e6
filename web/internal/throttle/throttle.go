// Package throttle limits how often each of many callers may do something.
package throttle

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A Throttle keeps a token bucket for each key. It is safe for concurrent use.
// A nil Throttle allows everything.
type Throttle struct {
	limit rate.Limit
	burst int

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	sweepAt int // the number of buckets at which the full ones are dropped
}

// New allows each key count turns at once, and gives them back evenly over a
// period. It returns nil for a count of 0.
func New(count int, period time.Duration) *Throttle {
	if count <= 0 {
		return nil
	}
	return &Throttle{limit: rate.Limit(float64(count) / period.Seconds()), burst: count, buckets: map[string]*rate.Limiter{}}
}

// Take takes a turn and returns 0, or else returns how long it is until there is one.
func (t *Throttle) Take(key string, now time.Time) time.Duration {
	if t == nil {
		return 0
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	wait := t.wait(key, now)
	if wait == 0 {
		t.bucket(key, now).ReserveN(now, 1)
	}
	return wait
}

// Wait returns how long it is until a key has a turn, and takes none.
func (t *Throttle) Wait(key string, now time.Time) time.Duration {
	if t == nil {
		return 0
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.wait(key, now)
}

// Charge takes turns for what is already done. It may leave the key in debt.
func (t *Throttle) Charge(key string, now time.Time, turns int) {
	if t == nil || turns <= 0 {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.bucket(key, now).ReserveN(now, min(turns, t.burst))
}

func (t *Throttle) wait(key string, now time.Time) time.Duration {
	bucket, ok := t.buckets[key]
	if !ok {
		return 0
	}
	return time.Duration(max(0, 1-bucket.TokensAt(now)) / float64(t.limit) * float64(time.Second))
}

func (t *Throttle) bucket(key string, now time.Time) *rate.Limiter {
	if bucket, ok := t.buckets[key]; ok {
		return bucket
	}
	if len(t.buckets) >= t.sweepAt {
		// A full bucket is the same as none, so only recent callers cost memory.
		maps.DeleteFunc(t.buckets, func(_ string, b *rate.Limiter) bool { return b.TokensAt(now) >= float64(t.burst) })
		t.sweepAt = 2*len(t.buckets) + 64
	}
	t.buckets[key] = rate.NewLimiter(t.limit, t.burst)
	return t.buckets[key]
}
