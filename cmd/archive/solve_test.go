package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// An interrupter presses Ctrl-C at the first output.
type interrupter struct {
	bytes.Buffer
	interrupt func()
}

func (w *interrupter) Write(p []byte) (int, error) {
	w.interrupt()
	return w.Buffer.Write(p)
}

func TestInterruptedSolveAnswersEveryBoard(t *testing.T) {
	small, _ := floodit.NewBoard(2, 1, []byte{1, 2})
	tiles := make([]byte, 60*60)
	for i := range tiles {
		tiles[i] = byte(1 + i*i*i%1009%6)
	}
	hard, _ := floodit.NewBoard(60, 60, tiles)
	boards := []puzzle.Case{small, hard, hard, hard}

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	out, cmd := &interrupter{interrupt: interrupt}, solveCommand()
	cmd.SilenceUsage = true
	cmd.SetArgs([]string{"floodit", "--json", "--jobs", "2"})
	cmd.SetIn(bytes.NewReader(puzzle.Input(boards...)))
	cmd.SetOut(out)
	cmd.SetErr(io.Discard)
	if err := cmd.ExecuteContext(ctx); err == nil || !strings.Contains(err.Error(), "interrupted") {
		t.Errorf("got %v, want an interruption", err)
	}

	findings := json.NewDecoder(out)
	for i, board := range boards {
		var f puzzle.Finding
		if err := findings.Decode(&f); err != nil {
			t.Fatalf("case %d: %v", i+1, err)
		}
		if err := board.(puzzle.Searcher).Verify(f); err != nil || f.Optimal != (i == 0) {
			t.Errorf("case %d: %+v, %v", i+1, f.BestGame, err)
		}
	}
}
