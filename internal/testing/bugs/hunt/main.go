// Hunt measures `archive stress` on real bugs that pass their samples. Each is hunted with
// the samples and another author's program, and so is its author's mended version, which
// should not be accused. All programs run in the sandbox.
//
//	go run ./internal/testing/bugs/hunt -archive ./archive -out results CONDEFECTS.git ATCODER.git
//
// It keeps what it has done for each bug in the folder -out, and goes on from there. To measure
// another binary, remove the files faulty.json and mended.json.
package main

import (
	"context"
	"flag"
	"log"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/contestarchive/contest-archive/internal/testing/bugs"
)

var (
	out        = flag.String("out", "hunt-results", "the `folder` for results")
	language   = flag.String("language", "Python", "Python or Java")
	wanted     = flag.Int("n", 200, "the `number` of bugs that pass their samples")
	every      = flag.Int("every", 1, "take only every `n`th bug")
	odd        = flag.Bool("odd", false, "take the contests with an odd number")
	faultyTime = flag.Duration("for", 20*time.Second, "the time for each hunt; 0 only picks the bugs")
	mendedTime = flag.Duration("mended-for", 20*time.Second, "the time for each hunt on a mended program; 0 leaves them out")
	runs       = flag.Int("runs", 1e6, "the most inputs for each hunt, to compare versions on a busy machine")
	mendedRuns = flag.Int("mended-runs", 1e6, "the same for a mended program")
	parallel   = flag.Int("parallel", 2, "the `number` of hunts at a time, each with one job")
)

func main() {
	bugs.Main(2, "name the git directories of appmlk/ConDefects and likr/atcoder", run)
}

func run(ctx context.Context, args []string) error {
	set := bugs.Set{Defects: args[0], Samples: args[1]}
	all, err := set.List(ctx, *language, *odd)
	if err != nil {
		return err
	}
	results := make([]result, len(all))
	var counted atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(*parallel)
	for i := 0; i < len(all); i += *every {
		group.Go(func() (err error) {
			if counted.Load() >= int64(*wanted) || ctx.Err() != nil {
				return ctx.Err()
			}
			if results[i], err = resultOf(ctx, set, all[i]); err == nil && results[i].Counts {
				counted.Add(1)
				log.Println(results[i])
			}
			return err
		})
	}
	err = group.Wait()
	summarize(results)
	return err
}
