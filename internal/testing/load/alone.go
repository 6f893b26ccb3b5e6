package main

import (
	"context"
	"fmt"
	"time"

	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// alone measures a new archive's idle server. Then it uploads the largest files
// that the contests allow, one at a time, and opens the page of each.
func (r run) alone(ctx context.Context, s *server) error {
	if err := new(timings).add(ctx, request{url: s.url, gzip: true}); err != nil {
		return err
	}
	time.Sleep(r.turn)
	fmt.Printf("Idle memory: %s\n", s.memory(residentNow))
	id := 0
	for _, p := range solvers.All() {
		var uploads, views timings
		d := p.Describe()
		for seed := range min(r.samples, 100) {
			cases, err := puzzle.Generate(p, puzzle.Recipe{Seed: uint64(seed), Width: 20, Height: 20})
			if err == nil {
				err = uploads.add(ctx, request{url: s.url + "/api/v1/submissions?problem=" + d.Slug, body: puzzle.Input(cases...)})
			}
			if id++; err == nil {
				err = views.add(ctx, request{url: fmt.Sprint(s.url, "/submissions/", id), gzip: true})
			}
			if err != nil {
				return err
			}
		}
		fmt.Printf("Largest %s file, upload to stored verdict: %s; its page: %s\n", d.Title, uploads, views)
	}
	return nil
}
