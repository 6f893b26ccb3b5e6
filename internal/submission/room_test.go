package submission

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/sqlite"
	"github.com/contestarchive/contest-archive/migrations"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/store"
)

func TestWorkOnLargeStoredFilesTakesTurns(t *testing.T) {
	file, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "archive.db"), migrations.Files, sqlite.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	a := New(store.New(file), solvers.All())
	judge := NewJudge(a)
	small := []byte("1\n1\n1\n")
	large := append(bytes.Repeat([]byte("\n"), ContestBytes), small...)
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	_, _ = z.Write(small)
	z.Close()

	a.heavy <- struct{}{} // someone else's turn, for ever
	for name, c := range map[string]struct {
		input, answer           []byte
		inputWaits, reportWaits bool
	}{
		"small":         {small, small, false, false},
		"large input":   {large, small, true, true},
		"packed input":  {packed.Bytes(), small, true, true},
		"large answer":  {small, large, false, true},
		"packed answer": {small, packed.Bytes(), false, true},
	} {
		s, err := judge.Submit(t.Context(), account.Keeper, Upload{Problem: "floodit", Input: c.input, Answer: c.answer})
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
			_, err := judge.SubmitAnswer(ctx, account.Keeper, s, "", small)
			return err
		})
	}
}
