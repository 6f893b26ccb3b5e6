package budget

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

const maxWait = 30 * time.Second

// take acquires memory that must be free, and keeps it until the test ends.
func take(t *testing.T, acquire func(context.Context, int64) (context.Context, func(), error), size int64) func() {
	t.Helper()
	_, release, err := acquire(t.Context(), size)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	return release
}

// ask starts a request that reserves each size in turn, and then ends.
func ask(t *testing.T, b *Budget, sizes ...int64) <-chan error {
	done := make(chan error, 1)
	go func() {
		ctx, w := b.Begin(t.Context(), maxWait)
		defer w.End()
		var err error
		for i := 0; i < len(sizes) && err == nil; i++ {
			_, _, err = b.Acquire(ctx, sizes[i])
		}
		done <- err
	}()
	synctest.Wait()
	return done
}

func TestSmallWorkPassesLargeAndLongWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New()
		take(t, b.AcquireLong, longPool)
		release := take(t, b.Acquire, 10*Large)
		large := ask(t, b, Small+1)
		if small := ask(t, b, Small); len(small) == 0 || <-small != nil || len(large) > 0 {
			t.Fatal("small work must go on, and large work must wait")
		}
		if release(); <-large != nil {
			t.Error("large work was refused once there was room")
		}
	})
}

func TestTheLargestWorkIsNotPassedForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New()
		release := take(t, b.Acquire, 2*Small)
		whole, later := ask(t, b, Large), ask(t, b, 2*Small)
		if len(whole)+len(later) > 0 {
			t.Error("work passed the first waiter")
		}
		if release(); <-whole != nil || <-later != nil {
			t.Error("work was refused once there was room")
		}
	})
}

func TestOnlyRequestsAreRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, start := New(), time.Now()
		take(t, b.Acquire, Large)
		var waiting []<-chan error
		for range b.large.maxWaiting {
			waiting = append(waiting, ask(t, b, Large))
		}
		if err := <-ask(t, b, Large); !errors.Is(err, ErrBusy) || time.Since(start) > 0 {
			t.Errorf("past a full queue: %v after %v", err, time.Since(start))
		}
		for _, done := range waiting {
			if err := <-done; !errors.Is(err, ErrBusy) || time.Since(start) != maxWait {
				t.Fatalf("in the queue: %v after %v", err, time.Since(start))
			}
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		if _, _, err := b.Acquire(ctx, Large); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a job: %v", err)
		}
	})
}

func TestWaitersLeaveRoomForSmallWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New()
		take(t, b.Acquire, Large)
		for range 100 {
			ask(t, b, 1<<20, Large)
		}
		if held, waiting := b.Usage(); held != Large+smallPool/2 || waiting != smallPool/2>>20 {
			t.Errorf("%d wait, and %d MiB are held", waiting, held>>20)
		}
	})
}

// A deadlock fails the test by itself, since the bubble's goroutines all block.
func TestNestedWorkEndsAndStaysWithinItsPool(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New()
		var nest func(ctx context.Context, random *rand.Rand, depth int)
		nest = func(ctx context.Context, random *rand.Rand, depth int) {
			acquire := b.Acquire
			if random.IntN(8) == 0 {
				acquire = b.AcquireLong
			}
			ctx, release, err := acquire(ctx, 1+random.Int64N(1<<(21+random.IntN(8))))
			if err != nil {
				t.Error(err)
				return
			}
			defer release()
			b.mu.Lock()
			if running := b.large.held - b.large.idle; running > 2*Large {
				t.Errorf("%d MiB of large work runs", running>>20)
			}
			b.mu.Unlock()
			if time.Sleep(time.Duration(random.IntN(100))); depth > 0 {
				nest(ctx, random, depth-1)
			}
		}
		var all sync.WaitGroup
		for seed := range uint64(300) {
			all.Go(func() { nest(t.Context(), rand.New(rand.NewPCG(seed, 0)), int(seed%4)) })
		}
		all.Wait()
		if held, waiting := b.Usage(); held != 0 || waiting != 0 || b.small.idle+b.large.idle+b.long.idle != 0 {
			t.Errorf("in the end %d bytes are held, and %d wait", held, waiting)
		}
	})
}

func TestTheHeapLimitStaysAboveWhatIsInUse(t *testing.T) {
	if idle, searching := limitFor(10<<20), limitFor(1<<30); idle != heapLimit || searching < 1<<30+200<<20 {
		t.Errorf("the limits are %d and %d", idle, searching)
	}
}
