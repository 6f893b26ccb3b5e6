package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/files/tempfile"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A large input is nearly always written by a program, and clean. Such a one is judged
// as it is read, so it is never held whole. Its outputs, which are short, wait for the
// end, since a file that is refused prints none. Any other input is read again.

// A streamed input is one that was judged as it was read.
type streamed struct {
	outputs []*[]byte // of each window, in order
	notes   []string
	again   io.Reader // the whole input, if it was not clean
}

func (in streamed) print(cmd *cobra.Command) error {
	printNotes(cmd, in.notes)
	out := bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
	for _, output := range in.outputs {
		_, _ = out.Write(*output) // Flush reports any error
	}
	return out.Flush()
}

// judgeStream judges a clean input, or gives [puzzle.ErrNotClean]. The jobs take turns
// to read, and each judges what it has read.
func judgeStream(ctx context.Context, p puzzle.Problem, source io.Reader, jobs int) (in streamed, err error) {
	limited := &io.LimitedReader{R: source, N: puzzle.MaxBytes + 1}
	stream := puzzle.NewStream(p, limited)
	var turn sync.Mutex // guards the stream, in and err
	read := func(window *puzzle.Window) (cases []puzzle.Case, output *[]byte) {
		turn.Lock()
		defer turn.Unlock()
		if err == nil && ctx.Err() == nil {
			output = new([]byte)
			in.outputs = append(in.outputs, output)
			cases, err = stream.Next(window)
		}
		return cases, output
	}
	var working sync.WaitGroup
	for range min(jobs, maxStreamJobs) {
		working.Go(func() {
			window := new(puzzle.Window)
			var text []byte
			for cases, output := read(window); cases != nil; cases, output = read(window) {
				text = puzzle.AppendOutputs(text[:0], p, cases)
				*output = bytes.Clone(text)
			}
		})
	}
	working.Wait()
	switch {
	case limited.N == 0:
		return in, puzzle.ErrNotClean
	case errors.Is(err, io.EOF):
		in.notes = stream.Notes()
		return in, nil
	}
	return in, errors.Join(err, ctx.Err())
}

// maxStreamJobs is more than one reader can keep busy.
const maxStreamJobs = 16

// streamInput is judgeStream for a file or a pipe, and also sets again. A long pipe is
// copied to a temporary file for that. A short one is not worth streaming.
func streamInput(ctx context.Context, p puzzle.Problem, source io.Reader, jobs int) (in streamed, err error) {
	if file, ok := source.(*os.File); ok {
		info, err := file.Stat()
		if start, errSeek := file.Seek(0, io.SeekCurrent); err == nil && errSeek == nil && info.Mode().IsRegular() {
			in, err = judgeStream(ctx, p, io.NewSectionReader(file, start, info.Size()), jobs)
			in.again = file
			return in, err
		}
	}
	start, err := io.ReadAll(io.LimitReader(source, puzzle.WindowSize))
	if len(start) < puzzle.WindowSize {
		return streamed{again: bytes.NewReader(start)}, cmp.Or(err, puzzle.ErrNotClean)
	}
	source = io.MultiReader(bytes.NewReader(start), source)
	spool, err := tempfile.New()
	if err != nil {
		return streamed{again: source}, puzzle.ErrNotClean
	}
	defer spool.Close()
	if in, err = judgeStream(ctx, p, io.TeeReader(source, spool), jobs); errors.Is(err, puzzle.ErrNotClean) {
		taken, errRead := io.ReadAll(io.NewSectionReader(spool, 0, math.MaxInt64))
		in.again, err = io.MultiReader(bytes.NewReader(taken), source), cmp.Or(errRead, err)
	}
	return in, err
}
