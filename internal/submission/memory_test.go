package submission

import (
	"bytes"
	"context"
	"errors"
	"math"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/internal/testing/heap"
	"github.com/contestarchive/contest-archive/internal/testing/pack"
	"github.com/contestarchive/contest-archive/migrations"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

func TestWorkOnLargeStoredFilesTakesTurns(t *testing.T) {
	file, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "archive.db"), migrations.Files, sqlite.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	a := New(file, solvers.All(), budget.New())
	judge := a
	small := []byte("1\n1\n1\n")
	large := append(bytes.Repeat([]byte("\n"), ContestBytes), small...)
	packed := pack.Gzip(small)

	for name, c := range map[string]struct {
		input, answer           []byte
		inputWaits, reportWaits bool
	}{
		"small":         {small, small, false, false},
		"large input":   {large, small, true, true},
		"packed input":  {packed, small, true, true},
		"large answer":  {small, large, false, true},
		"packed answer": {small, packed, false, true},
	} {
		s, err := judge.Submit(t.Context(), account.Keeper, Upload{Problem: "floodit", Input: c.input, Answer: c.answer})
		if err != nil {
			t.Fatal(err)
		}
		_, release, err := a.memory.Acquire(t.Context(), budget.Large) // someone else's turn
		if err != nil {
			t.Fatal(err)
		}
		check := func(what string, waits bool, work func(context.Context) error) {
			patience := time.Minute
			if waits {
				patience = 20 * time.Millisecond
			}
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			if err := work(ctx); waits != errors.Is(err, context.DeadlineExceeded) || !waits && err != nil {
				t.Errorf("%s, %s: %v", name, what, err)
			}
		}
		check("preview", c.inputWaits, func(ctx context.Context) error { _, err := a.PreviewInput(ctx, s); return err })
		check("report", c.reportWaits, func(ctx context.Context) error { _, err := a.ExplainAnswer(ctx, s); return err })
		check("answer", c.inputWaits, func(ctx context.Context) error {
			_, err := judge.SubmitAnswer(ctx, account.Keeper, s, Upload{Answer: small})
			return err
		})
		release()
	}
}

// A watchedProblem says when it is asked for its known mistakes.
type watchedProblem struct {
	puzzle.Problem
	asked func()
}

func (p watchedProblem) Mistakes() []puzzle.Mistake { p.asked(); return nil }

func TestWorkAcquiresWhatItHolds(t *testing.T) {
	for name, test := range map[string]struct {
		input, output string
		most          int64 // a weight far above the truth would hold up other work
	}{
		"lines that stand for large boards": {strings.Repeat("https://puzz.link/p?slither/128/128/2\n", 100), "VALID\n", 18 << 20},
		"many small cases":                  {"5000\n" + strings.Repeat("2\n12\n34\n", 5000), strings.Repeat("4\n0 1 1 1 0 0\n", 5000), 14 << 20},
		"the contest's largest":             {"100\n" + strings.Repeat("20 20\n"+strings.Repeat(strings.Repeat("#-", 20)+"#\n"+strings.Repeat("|2", 20)+"|\n", 20)+strings.Repeat("#-", 20)+"#\n", 100), strings.Repeat("VALID\n", 100), budget.Small},
	} {
		t.Run(name, func(t *testing.T) {
			// The store asks for the time as it writes, when the whole judgement is in memory.
			var peak, acquired atomic.Int64
			memory := budget.New()
			now := func() time.Time {
				if held, _ := memory.Usage(); held > 0 && acquired.Swap(held) == 0 {
					peak.Store(heap.InUse())
				}
				return time.Now()
			}
			file, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "archive.db"), migrations.Files, sqlite.Options{Now: now})
			if err != nil {
				t.Fatal(err)
			}
			defer file.Close()
			ss, given := New(file, solvers.All(), memory), []byte(test.output)
			check := func(what string, held, weight int64) {
				t.Logf("%s holds %d KiB of %d", what, held>>10, weight>>10)
				if held <= 0 || held > weight || weight > test.most {
					t.Errorf("%s holds %d KiB, and acquires %d", what, held>>10, weight>>10)
				}
			}

			before := heap.InUse()
			s, err := ss.Submit(t.Context(), account.Keeper, Upload{Input: []byte(test.input), Answer: given})
			if err != nil || s.Result.Error != nil {
				t.Fatal(err, s.Result.Error)
			}
			check("judging", peak.Load()-before, acquired.Load())

			weight, err := ss.reportMemory(t.Context(), s)
			before = heap.InUse()
			p, cases, expected, readErr := ss.ReadCases(t.Context(), s, math.MaxInt)
			if err := errors.Join(err, readErr); err != nil {
				t.Fatal(err)
			}
			var held int64
			// The mistakes are asked for once the output is in tokens.
			answer.Check(watchedProblem{p, func() { held = heap.InUse() - before }}, cases, expected, given)
			check("the report", held, weight)
		})
	}
}
