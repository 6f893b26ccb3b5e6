// Causes measures what `archive` says of real bugs. It starts from the folder of results that
// ../hunt leaves, and explains each failing input that the author's own fix passes.
//
//	go run ./internal/testing/bugs/causes -archive ./archive hunt-results
//
// It counts how often the real line is among those that are marked. It prints every other cause
// with the author's fix, to be read against it. All programs run in the sandbox.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/contestarchive/contest-archive/internal/tester/cause"
	"github.com/contestarchive/contest-archive/internal/testing/bugs"
)

var (
	skip   = flag.Int("skip", 0, "leave out the first `n` bugs")
	wanted = flag.Int("n", 200, "the `number` of bugs")
)

func main() {
	bugs.Main(1, "name the folder of the hunt's results", run)
}

// A bug is what the hunt kept of one.
type bug struct {
	bugs.Files
	Reference string
	Fixed     bool
	folder    string
}

func shownBugs(results string) (shown []bug, err error) {
	folders, err := os.ReadDir(results)
	for _, folder := range folders {
		b := bug{folder: filepath.Join(results, folder.Name())}
		for _, name := range []string{"files.json", "faulty.json"} {
			if text, err := os.ReadFile(filepath.Join(b.folder, name)); err == nil {
				_ = json.Unmarshal(text, &b) // a bug without them does not count
			}
		}
		if b.Fixed {
			shown = append(shown, b)
		}
	}
	return shown, err
}

func run(ctx context.Context, args []string) error {
	all, err := shownBugs(args[0])
	if err != nil {
		return err
	}
	all = all[min(*skip, len(all)):]
	var explained, passing, marked, hits int
	kinds := map[string]int{}
	for _, b := range all[:min(*wanted, len(all))] {
		r := b.Run(ctx, "shrink", b.Faulty, filepath.Join(b.folder, "shown", "1.in"), "--against", b.Reference)
		if ctx.Err() != nil {
			break
		} else if r.Smallest == nil {
			continue
		}
		if explained++; r.Smallest.Passing != nil {
			passing++
		}
		var lines []int
		for _, c := range r.Causes {
			if c.Kind == cause.Lead {
				lines = append(lines, c.Line)
				continue
			}
			kinds[c.Kind]++
			if err := b.printFix(c); err != nil {
				return err
			}
		}
		if len(lines) > 0 {
			if marked++; slices.Contains(lines, b.Line) {
				hits++
			}
			fmt.Printf("%s: lines %v; the real one is %d\n", filepath.Base(b.folder), lines, b.Line)
		}
	}
	fmt.Printf("%d bugs, %d with a nearly identical input that passes. Lines marked in %d, with the real one among them in %d. Other causes: %v.\n",
		explained, passing, marked, hits, kinds)
	return ctx.Err()
}

func (b bug) printFix(c cause.Cause) error {
	faulty, errFaulty := os.ReadFile(b.Faulty)
	mended, errMended := os.ReadFile(b.Mended)
	before := string(faulty)
	fix, err := udiff.ToUnified("faulty", "mended", before, udiff.Lines(before, string(mended)), 0)
	fmt.Printf("%s: %s: %s %s\n%s", filepath.Base(b.folder), c.Kind, c.Message, c.Evidence, fix)
	return cmp.Or(errFaulty, errMended, err)
}
