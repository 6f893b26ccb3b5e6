// Suggest measures `archive stress --suggest` on real bugs. Each is given its task's samples
// and another author's program. An edit that is offered then faces a longer hunt with another
// seed, against the author's own mended program. All programs run in the sandbox.
//
//	go run ./internal/testing/bugs/suggest -archive ./archive -out results CONDEFECTS.git ATCODER.git
//
// It keeps a result for each bug in the folder -out, and goes on from those that are there.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"regexp"
	"strconv"
	"time"

	"github.com/contestarchive/contest-archive/internal/testing/bugs"
)

var (
	out       = flag.String("out", "suggest-results", "the `folder` for results")
	language  = flag.String("language", "Python", "Python or Java")
	wanted    = flag.Int("n", 200, "the `number` of bugs")
	every     = flag.Int("every", 1, "take only every `n`th bug")
	remainder = flag.Int("remainder", 2, "take the contests whose `number` leaves this when divided by 4; the edits were chosen on 0")
	huntTime  = flag.Duration("for", 10*time.Second, "the time for the hunt that finds the failure")
	editTime  = flag.Duration("suggest-time", 25*time.Second, "the time for trying edits")
	longTime  = flag.Duration("check-for", 30*time.Second, "the time for the longer hunt")
	longRuns  = flag.Int("check-runs", 5000, "the most inputs for the longer hunt")
)

// target is the time within which an edit counts, from the start of the command.
const target = 30 * time.Second

func main() {
	bugs.Main(2, "name the git directories of appmlk/ConDefects and likr/atcoder", run)
}

var contestNumber = regexp.MustCompile(`\d+`)

func run(ctx context.Context, args []string) error {
	set := bugs.Set{Defects: args[0], Samples: args[1]}
	all, err := set.List(ctx, *language, *remainder%2 == 1)
	var results []result
	seen := 0
	for i := 0; err == nil && i < len(all) && len(results) < *wanted; i++ {
		if contest, _ := strconv.Atoi(contestNumber.FindString(all[i].Task)); contest%4 != *remainder {
			continue
		}
		if seen++; (seen-1)%*every != 0 {
			continue
		}
		var r result
		if r, err = resultOf(ctx, set, all[i]); err == nil && !r.Skipped {
			results = append(results, r)
			log.Printf("%v: %v", all[i], r)
		}
	}
	summarize(results)
	return err
}

func summarize(results []result) {
	var shown, edited, inTime, held, same int
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	for _, r := range results {
		count(&shown, r.Shown)
		count(&edited, len(r.Edits) > 0)
		count(&inTime, len(r.Edits) > 0 && r.Took <= target)
		count(&held, r.Held)
		count(&same, r.AsAuthor)
	}
	fmt.Printf("%d bugs: %d shown to fail; %d got an edit, %d of them within %v.\n", len(results), shown, edited, inTime, target)
	fmt.Printf("Of the %d edits, %d pass the longer hunt, and %d are the author's own.\n", edited, held, same)
}
