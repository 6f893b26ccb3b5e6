package submission

import (
	"context"
	"io"

	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// ContestBytes holds any input that the contests allow. It is how much of an input
// a page shows, and how much the known mistakes are tried on.
const ContestBytes = 256 << 10

// What work holds, in bytes. The tests compare these with what it allocates.
const (
	perJudgedCase   = 512  // its judgement, and its row on the way to the store
	perComparedCase = 1024 // its expected output, and the tokens given for it
	fileCopies      = 4    // as it came, decoded, with plain line ends, and as a string
	perOutputByte   = 64   // as tokens, of which only so many are read
	perTriedByte    = 32   // of a board that the known mistakes are tried on
)

// judgingMemory returns what it takes to judge and store an input, and to check a
// program's output against it.
func judgingMemory(input, given []byte) int64 {
	size := intake.Measure(input)
	// Each board is dropped as its text is made, so the two take the room of one.
	memory := int64(len(input)) + size.Memory() + size.Cases*perJudgedCase + fileCopies*int64(len(given))
	if unpack.IsPacked(given) {
		memory += fileCopies * puzzle.MaxBytes
	}
	return memory
}

// fileMemory returns what it takes to read and decode the first limit bytes of
// some stored files. An id of 0 is no file. Work on a file that no contest allows
// is never small, since it is slow too.
func (ss *Submissions) fileMemory(ctx context.Context, limit int64, fileIDs ...int64) (memory int64, err error) {
	for _, id := range fileIDs {
		if id == 0 {
			continue
		}
		file, err := ss.db.File(ctx, id)
		if err != nil {
			return 0, err
		}
		start, err := io.ReadAll(io.LimitReader(file, 8))
		switch {
		case err != nil:
			return 0, err
		case unpack.IsPacked(start): // it may unpack to any size
			memory += budget.Large
		case file.Size > ContestBytes:
			memory += budget.Small
		}
		memory += fileCopies * min(file.Size, limit)
	}
	return memory, nil
}

// acquireFiles waits for the memory that [Submissions.fileMemory] returns.
func (ss *Submissions) acquireFiles(ctx context.Context, limit int64, fileIDs ...int64) (context.Context, func(), error) {
	memory, err := ss.fileMemory(ctx, limit, fileIDs...)
	if err != nil {
		return ctx, nil, err
	}
	return ss.memory.Acquire(ctx, memory)
}

// reportMemory returns what it takes to explain a submission's output. It asks
// the store for the boards' size, since a line of an input can stand for 66 KB.
func (ss *Submissions) reportMemory(ctx context.Context, s submissiondb.Submission) (int64, error) {
	input, err := ss.fileMemory(ctx, 0, s.InputID)
	if err != nil {
		return 0, err
	}
	output, err := ss.fileMemory(ctx, puzzle.MaxBytes, s.AnswerID)
	if err != nil {
		return 0, err
	}
	tokens := perOutputByte * min(output/fileCopies, ContestBytes)
	boards, err := ss.db.BoardBytes(ctx, s.Result.ID, s.Result.CaseCount)
	return input + output + tokens + boards + boards/8 + trialMemory(boards) + int64(s.Result.CaseCount)*perComparedCase, err
}

// coverageMemory returns what it takes to try the known mistakes on a submission.
func (ss *Submissions) coverageMemory(ctx context.Context, s submissiondb.Submission) (int64, error) {
	const perCase, shortestCase = 256, 4
	boards, err := ss.db.BoardBytes(ctx, s.Result.ID, submissiondb.CasesPerRead)
	return trialMemory(boards) + perCase*int64(min(s.Result.CaseCount, ContestBytes/shortestCase)), err
}

// trialMemory returns what it takes to try the known mistakes on the first of
// some boards.
func trialMemory(boardBytes int64) int64 { return 512<<10 + perTriedByte*min(boardBytes, ContestBytes) }
