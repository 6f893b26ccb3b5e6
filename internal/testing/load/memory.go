package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"text/tabwriter"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A burst is one request, sent several times at once.
type burst struct {
	name  string
	times int
	path  string
	body  []byte
}

const uploadPath = "/api/v1/submissions"

// heavyInputs returns the submissions that the bursts ask for, in the order of their ids.
func heavyInputs() (inputs [4][]byte) {
	const side = puzzle.MaxSide
	dots, cells := strings.Repeat("#-", side)+"#\n", strings.Repeat("|2", side)+"|\n"
	inputs[0] = bytes.Repeat([]byte("https://puzz.link/p?slither/128/128/2\n"), 850)
	inputs[1] = fmt.Appendf(nil, "1\n%d %[1]d\n%s%s", side, strings.Repeat(dots+cells, side), dots)
	inputs[2] = floodBoards(1, 1, side)
	inputs[3] = floodBoards(2, 3950, side) // 65 MB
	return inputs
}

// floodBoards returns an input of random boards.
func floodBoards(seed uint64, cases, side int) []byte {
	random, text := rand.New(rand.NewPCG(seed, 0)), fmt.Appendln(nil, cases)
	for range cases {
		text = fmt.Appendln(text, side)
		for range side {
			for range side {
				text = append(text, byte('1'+random.IntN(6)))
			}
			text = append(text, '\n')
		}
	}
	return text
}

func bursts(largeBoards []byte, seed uint64) []burst {
	return []burst{
		{"uploads of 850 large boards", 8, uploadPath, largeBoards},
		{"views of that submission", 8, "/submissions/1", nil},
		{"reports on a wrong output for it", 8, "/api/v1/submissions/5/report", nil},
		{"views of a board with every segment drawn", 30, "/submissions/2/cases/1", nil},
		{"GIFs of the largest game", 30, "/submissions/3/cases/1/replay.gif", nil},
		{"bundle of a 65 MB submission", 1, "/api/v1/export?format=bundle&id=4", nil},
		{"upload of 100,000 cases", 1, uploadPath, floodBoards(seed, puzzle.MaxCases, 5)},
	}
}

// memory measures the peak memory of a new server under each heavy load, and
// under all of them at once.
func (r run) memory(ctx context.Context) error {
	db, inputs := filepath.Join(r.folder, "memory.db"), heavyInputs()
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "At once\tpeak memory\ttook\trefused\tsmall uploads meanwhile")
	measure := func(name string, work func(url string, refused *atomic.Int64) error) error {
		s, err := r.serve(ctx, db)
		if err != nil {
			return err
		}
		defer s.stop()
		var refused atomic.Int64
		start := time.Now()
		small, err := meanwhile(ctx, s.url, func() error { return work(s.url, &refused) })
		if err == nil {
			fmt.Fprintf(table, "%s\t%s\t%.1f s\t%d\t%s\n", name, s.memory(residentPeak), time.Since(start).Seconds(), refused.Load(), small)
		}
		return err
	}
	send := func(all ...burst) func(string, *atomic.Int64) error {
		return func(url string, refused *atomic.Int64) error { return sendAtOnce(ctx, url, all, refused) }
	}

	// Small uploads would take the ids, so the archive is filled without them.
	if err := r.fillHeavy(ctx, db, inputs, table); err != nil {
		return err
	}
	for _, b := range bursts(inputs[0], 3) {
		if err := measure(fmt.Sprint(b.times, " ", b.name), send(b)); err != nil {
			return err
		}
	}
	return measure("all of those", send(bursts(inputs[0], 4)...))
}

func (r run) fillHeavy(ctx context.Context, db string, inputs [4][]byte, table io.Writer) error {
	s, err := r.serve(ctx, db)
	if err != nil {
		return err
	}
	defer s.stop()
	const boundary = "part"
	withOutput := fmt.Appendf(nil, "--%s\r\nContent-Disposition: form-data; name=input\r\n\r\n%s\r\n"+
		"--%[1]s\r\nContent-Disposition: form-data; name=answer\r\n\r\nVALID\r\n--%[1]s--\r\n", boundary, inputs[0])
	start := time.Now()
	for i, body := range append(inputs[:], withOutput) {
		upload := request{url: s.url + uploadPath, body: body}
		if i == len(inputs) {
			upload.contentType = "multipart/form-data; boundary=" + boundary
		}
		if err := upload.send(ctx, io.Discard); err != nil {
			return err
		}
	}
	fmt.Fprintf(table, "1 upload of each input, up to 65 MB\t%s\t%.1f s\t0\t-\n", s.memory(residentPeak), time.Since(start).Seconds())
	return nil
}

// sendAtOnce counts the requests that the server is too busy for, and does not repeat them.
func sendAtOnce(ctx context.Context, url string, all []burst, refused *atomic.Int64) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, b := range all {
		for range b.times {
			group.Go(func() error {
				err := request{url: url + b.path, body: b.body, gzip: true}.send(ctx, io.Discard)
				if errors.Is(err, errBusy) {
					refused.Add(1)
					return nil
				}
				return err
			})
		}
	}
	return group.Wait()
}

// meanwhile uploads the sample ten times a second until work ends, and says how
// long those uploads took. A refusal of one is an error.
func meanwhile(ctx context.Context, url string, work func() error) (string, error) {
	done := make(chan error, 1)
	go func() { done <- work() }()
	var small timings
	for {
		if err := small.add(ctx, request{url: url + uploadPath, body: []byte(sample)}); err != nil {
			return "", errors.Join(err, <-done)
		}
		select {
		case err := <-done:
			return fmt.Sprintf("%d: median %s, longest %s", len(small), millis(small.percentile(50)), millis(slices.Max(small))), err
		case <-time.After(100 * time.Millisecond):
		}
	}
}
