package main

import (
	"errors"
	"flag"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/api"
)

var kills = flag.Int("kills", 4, "how many times TestKillingLosesNothing kills the server")

// TestKillingLosesNothing sends SIGKILL at a random moment under concurrent
// uploads, again and again on one archive.
func TestKillingLosesNothing(t *testing.T) {
	t.Parallel()
	var (
		db      = filepath.Join(t.TempDir(), "archive.db")
		server  = startServerProcess(t, db)
		numbers atomic.Int64
		checked int64

		acknowledged int
		// promised holds what was acknowledged, or was seen after a restart.
		promised = map[int64]api.Submission{}
	)
	for round := range *kills {
		var (
			uploaders sync.WaitGroup
			killed    atomic.Bool
			receipts  = make(chan api.Submission, 1<<16)
		)
		for range 8 {
			uploaders.Go(func() {
				for {
					stored, err := server.upload(int(numbers.Add(1)))
					if _, refused := errors.AsType[*api.Problem](err); refused || err != nil && !killed.Load() {
						t.Error(err)
					}
					if err != nil {
						return
					}
					receipts <- stored
				}
			})
		}
		// However slow the machine, the kill comes while uploads are being stored.
		for len(receipts) == 0 && !t.Failed() {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(rand.N(80 * time.Millisecond))
		killed.Store(true)
		server.kill()
		uploaders.Wait()
		close(receipts)
		for stored := range receipts {
			if _, taken := promised[stored.ID]; taken {
				t.Fatalf("round %d: the id %d was given twice", round, stored.ID)
			}
			promised[stored.ID] = stored
			acknowledged++
		}

		server = startServerProcess(t, db)
		found := server.checkUploads(t, checked)
		for id, want := range promised {
			if !reflect.DeepEqual(found[id], want) {
				t.Fatalf("round %d: found %+v, want %+v", round, found[id], want)
			}
		}
		promised, checked = found, slices.Max(slices.Collect(maps.Keys(found)))
	}
	t.Logf("%d kills, %d uploads acknowledged; %s", *kills, acknowledged, runOnArchive(t, db, "verify"))
}
