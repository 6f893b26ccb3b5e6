package main

import (
	"flag"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

var (
	classSize = flag.Int("attempts", 300, "how many attempts BenchmarkAClass sends, five a second")
	workload  = flag.Int("workload", 30, "how many attempts BenchmarkTwoWorkers gives one worker, and then two")
)

// floodSource returns a right program for Flood-It in C++, with some texts replaced.
// Each is new to the cache of builds.
func floodSource(oldAndNew ...string) string {
	right := must(txtar.ParseFile("../../internal/tester/builtin/testdata/floodit.txtar")).Files[0].Data
	return fmt.Sprintf("%s// %d\n", strings.NewReplacer(oldAndNew...).Replace(string(right)), sources.Add(1))
}

var sources atomic.Int64

// BenchmarkVerdictAfterBuild times a C++ attempt at Flood-It on an idle server.
// The target is 1,000 ms from the end of its build to its verdict.
func BenchmarkVerdictAfterBuild(b *testing.B) {
	r := newRig(b, "g++")
	r.serve()
	var afterBuild time.Duration
	for b.Loop() {
		id := r.send("floodit", "a.cpp", floodSource())
		r.await(id, func(a api.Attempt) bool { return a.Progress.Tests > 0 || hasVerdict(a) })
		built := time.Now()
		if a := r.await(id, hasVerdict); a.Verdict != tester.Accepted {
			b.Fatal(a.Verdict)
		}
		afterBuild += time.Since(built)
	}
	b.ReportMetric(float64(afterBuild.Milliseconds())/float64(b.N), "ms-after-build")
}

// BenchmarkAClass sends 300 attempts in a minute while pages are read. Each must
// get the verdict that it gets alone. The target for pages is 50 ms at p99.
func BenchmarkAClass(b *testing.B) {
	r := newRig(b, "g++")
	r.serve()
	kinds := [][]string{
		{}, {"size > most", "size >= most"}, {}, {"int t;", "int t"}, {}, {"int t;", "int t; return 3;"},
	}
	var alone []tester.Verdict
	for _, kind := range kinds {
		alone = append(alone, r.await(r.send("floodit", "a.cpp", floodSource(kind...)), func(a api.Attempt) bool { return a.State == attemptdb.Done }).Verdict)
	}

	var waits []time.Duration
	var judged atomic.Bool
	var reader sync.WaitGroup
	reader.Go(func() {
		pages := []string{"/", "/problems/floodit", "/attempts", "/attempts/2", "/submissions"}
		for tick := time.Tick(20 * time.Millisecond); !judged.Load(); <-tick {
			began := time.Now()
			reply, err := http.Get(r.url + pages[len(waits)%len(pages)])
			if err != nil {
				b.Error(err)
				return
			}
			_, err = io.Copy(io.Discard, reply.Body)
			if reply.Body.Close(); err != nil || reply.StatusCode != http.StatusOK {
				b.Error(reply.Status, err)
			}
			waits = append(waits, time.Since(began))
		}
	})
	for b.Loop() {
		var ids []int64
		for tick := time.Tick(time.Second / 5); len(ids) < *classSize; <-tick {
			ids = append(ids, r.send("floodit", "a.cpp", floodSource(kinds[len(ids)%len(kinds)]...)))
		}
		for i, id := range ids {
			if got, want := r.await(id, hasVerdict).Verdict, alone[i%len(kinds)]; got != want {
				b.Errorf("attempt %d is %s, and alone %s", id, got, want)
			}
		}
	}
	judged.Store(true)
	reader.Wait()
	slices.Sort(waits)
	b.ReportMetric(float64(waits[len(waits)*99/100].Microseconds())/1000, "ms-p99-page")
}

// BenchmarkTwoWorkers compares two workers of one job each with one. The target is
// 1.8 times the rate, which needs a free core for each.
func BenchmarkTwoWorkers(b *testing.B) {
	r := newRig(b, "g++")
	r.broker()
	r.serve("--nats", r.brokerURL())
	judge := func(attempts int) time.Duration {
		began := time.Now()
		var ids []int64
		for range attempts {
			ids = append(ids, r.send("floodit", "a.cpp", floodSource()))
		}
		for _, id := range ids {
			if a := r.await(id, hasVerdict); a.Verdict != tester.Accepted {
				b.Fatal(a.Verdict)
			}
		}
		return time.Since(began)
	}
	var took [2]time.Duration
	for b.Loop() {
		var kills []func()
		for workers := range took {
			kills = append(kills, r.worker())
			judge(*workload / 4) // while the worker starts, and makes its tests
			took[workers] += judge(*workload)
		}
		for _, kill := range kills {
			kill()
		}
	}
	b.ReportMetric(float64(took[0])/float64(took[1]), "times-one-worker")
}
