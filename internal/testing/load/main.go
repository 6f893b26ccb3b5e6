// Command load measures a real server under load, on loopback, in a few minutes.
//
// It starts the program that it is given on new archives in a temporary folder.
// It measures the rates of uploads and of the list. Then it fills an archive, and
// times every page and filter on it and on a copy that was made at a tenth of its
// size. With -memory it measures only the peak memory under the heaviest requests.
//
//	go build -o archive ./cmd/archive
//	go run ./internal/testing/load ./archive
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"time"
)

// The bounds of a run.
const (
	connections = 32
	maxCases    = 10_000_000
	timeLimit   = 30 * time.Minute
)

// A run is one use of the benchmark.
type run struct {
	program, folder string
	cases, samples  int
	turn            time.Duration
	onlyMemory      bool
}

func main() {
	var r run
	flag.IntVar(&r.cases, "cases", 1_000_000, "the `number` of cases to fill the archive with; 0 measures only the rates")
	flag.IntVar(&r.samples, "samples", 300, "the `number` of times to ask for each page")
	flag.DurationVar(&r.turn, "turn", 6*time.Second, "the `time` that each rate is measured for; 0 measures none")
	flag.BoolVar(&r.onlyMemory, "memory", false, "measure only the peak memory under heavy requests, and the time of small ones meanwhile")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: load [flags] PROGRAM")
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	r.program = flag.Arg(0)
	if err := r.measure(); err != nil {
		fmt.Fprintln(os.Stderr, "load:", err)
		os.Exit(1)
	}
}

func (r run) measure() (err error) {
	if r.cases != 0 && (r.cases < 1000 || r.cases > maxCases) || r.samples < 1 {
		return fmt.Errorf("choose from 1000 to %d cases, and at least one sample", maxCases)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	if r.folder, err = os.MkdirTemp("", "archive-load-"); err != nil {
		return err
	}
	defer os.RemoveAll(r.folder)

	if r.onlyMemory {
		return r.memory(ctx)
	}
	if r.turn > 0 {
		err = r.rates(ctx)
	}
	if r.cases > 0 && err == nil {
		err = r.history(ctx)
	}
	return err
}
