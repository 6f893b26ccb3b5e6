package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"time"

	"github.com/contestarchive/contest-archive/solvers/floodit"
)

var sample = floodit.Problem{}.Describe().SampleInput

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

// rates measures a new archive: idle, alone and then under a crowd.
func (r run) rates(ctx context.Context) error {
	s, err := r.serve(ctx, filepath.Join(r.folder, "rates.db"))
	if err != nil {
		return err
	}
	defer s.stop()
	if err := r.alone(ctx, s); err != nil {
		return err
	}
	upload := func(n int, input string) request {
		return request{url: fmt.Sprintf("%s/api/v1/submissions?problem=floodit&name=try-%d.in", s.url, n), body: []byte(input)}
	}
	for _, work := range []struct {
		name string
		next func(n int) request
	}{
		{"Uploads of the sample", func(n int) request { return upload(n, sample) }},
		{"Lists of 30", func(int) request { return request{url: s.url + "/api/v1/submissions?limit=30"} }},
		{"Uploads of new boards, of the sample's size", func(n int) request { return upload(n, likeSample(n)) }},
	} {
		start := time.Now()
		answered, err := crowd(ctx, 0, func(n int) (request, bool) { return work.next(n), time.Since(start) < r.turn })
		if err != nil {
			return err
		}
		fmt.Printf("%s, on %d connections: %.0f a second\n", work.name, connections, float64(answered)/time.Since(start).Seconds())
	}
	fmt.Printf("Peak memory: %s\n", s.memory(residentPeak))
	return nil
}
