package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"text/tabwriter"
	"time"

	"github.com/contestarchive/contest-archive/solvers/floodit"
)

const turns = 3

var sample = floodit.Problem{}.Describe().SampleInput

// A contest is the same work for the archive and for its peer.
type contest struct {
	name       string
	ours, peer func(n int) request
}

func (r run) contests(base string) []contest {
	upload := func(input func(n int) string) (ours, peer func(int) request) {
		return func(n int) request {
				return request{url: fmt.Sprintf("%s/api/v1/submissions?problem=floodit&name=try-%d.in", base, n), body: []byte(input(n))}
			}, func(n int) request {
				record, _ := json.Marshal(map[string]string{"name": fmt.Sprintf("try-%d.in", n), "input": input(n)})
				return request{url: r.peer, contentType: "application/json", body: record}
			}
	}
	get := func(url string) func(int) request { return func(int) request { return request{url: url} } }
	same, distinct := contest{name: "uploads of the sample"}, contest{name: "uploads of new boards, of the sample's size"}
	same.ours, same.peer = upload(func(int) string { return sample })
	distinct.ours, distinct.peer = upload(likeSample)
	list, peerList := get(base+"/api/v1/submissions?limit=30"), r.peer+"?perPage=30&sort=-created"
	return []contest{
		same,
		{"lists of 30", list, get(peerList)},
		{"lists of 30, with the peer's count turned off", list, get(peerList + "&skipTotal=1")},
		distinct,
	}
}

// likeSample returns the sample with other colours, so that it shares no file, no
// result and no board with an earlier upload.
func likeSample(n int) string {
	random, text := rand.New(rand.NewPCG(uint64(n), 0)), []byte(sample)
	for i := 1; i < len(text)-1; i++ {
		if isSize := text[i-1] == '\n' && text[i+1] == '\n'; text[i] != '\n' && !isSize {
			text[i] = byte('1' + random.IntN(6))
		}
	}
	return string(text)
}

// rates measures a new archive: idle, alone and then beside the peer. The two
// take turns, so that a change in the machine's mood falls on both.
func (r run) rates(ctx context.Context) error {
	s, err := r.serve(ctx, filepath.Join(r.folder, "rates.db"))
	if err != nil {
		return err
	}
	defer s.stop()
	if err := r.alone(ctx, s); err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\nA second, on %d connections\tarchive\tpeer\tratio\n", connections)
	for _, c := range r.contests(s.url) {
		var ours, peer rate
		for range turns {
			if err = ours.add(ctx, r.turn, c.ours); err == nil && r.peer != "" {
				err = peer.add(ctx, r.turn, c.peer)
			}
			if err != nil {
				return err
			}
		}
		if fmt.Fprintf(table, "%s\t%.0f", c.name, ours.perSecond()); r.peer != "" {
			fmt.Fprintf(table, "\t%.0f\t%.1f\n", peer.perSecond(), ours.perSecond()/peer.perSecond())
		} else {
			fmt.Fprint(table, "\t-\t-\n")
		}
	}
	fmt.Fprintf(table, "Peak memory: %s\n", s.memory(residentPeak))
	return table.Flush()
}

// A rate is requests answered over time, in several turns.
type rate struct {
	answered int
	took     time.Duration
}

func (r *rate) add(ctx context.Context, turn time.Duration, next func(int) request) error {
	start := time.Now()
	n, err := crowd(ctx, r.answered, func(n int) (request, bool) {
		if time.Since(start) >= turn {
			return request{}, false
		}
		return next(n), true
	})
	r.answered, r.took = r.answered+n, r.took+time.Since(start)
	return err
}

func (r rate) perSecond() float64 { return float64(r.answered) / r.took.Seconds() }
