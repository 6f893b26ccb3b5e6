package searchtest

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Problem has searches that do as a test tells them. Each case is one word:
//
//	wait...   reports a game of two moves, and waits for [Problem.Release]
//	panic...  panics
//	lie...    claims a game that does not pass its check
//
// Any other word has a game of one move proved at once.
type Problem struct {
	released chan struct{}

	mu      sync.Mutex
	started []string
	active  int
}

// NewProblem returns a problem with the slug "scripted".
func NewProblem() *Problem { return &Problem{released: make(chan struct{})} }

// Release lets every search that waits, now or later, go on to its proof.
func (p *Problem) Release() { close(p.released) }

// Started returns the words of the searches so far, in order, between spaces.
func (p *Problem) Started() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(p.started, " ")
}

// Active counts the searches that are running.
func (p *Problem) Active() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.active
}

func (p *Problem) enter(word string) (leave func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.started = append(p.started, word)
	p.active++
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.active--
	}
}

// Describe implements [puzzle.Problem].
func (p *Problem) Describe() puzzle.Description {
	return puzzle.Description{
		Slug: "scripted", Title: "Scripted", SampleInput: "1\nword\n", SampleOutput: "word\n",
		MaxCases: puzzle.MaxCases, Verdicts: []puzzle.Verdict{puzzle.Solved}, Version: 1,
	}
}

// ReadCase implements [puzzle.Problem].
func (p *Problem) ReadCase(r *puzzle.Reader) (puzzle.Case, error) {
	t, err := r.Token("a word")
	return script{p, string(t.Text)}, err
}

type script struct {
	problem *Problem
	word    string
}

func (s script) String() string { return s.word + "\n" }

func (s script) Judge() puzzle.Judgement {
	return puzzle.Judgement{Verdict: puzzle.Solved, Output: s.String(), Summary: s.word, Trace: []byte{1, 1, 1}}
}

func (s script) Search(ctx context.Context, options puzzle.SearchOptions) (puzzle.Finding, error) {
	defer s.problem.enter(s.word)()
	switch {
	case strings.HasPrefix(s.word, "panic"):
		panic("as scripted")
	case strings.HasPrefix(s.word, "lie"):
		return game(9), nil
	case strings.HasPrefix(s.word, "wait"):
		options.Progress(game(1, 1))
		select {
		case <-s.problem.released:
		case <-ctx.Done():
			return game(1, 1), nil
		}
	}
	return game(1), nil
}

func (s script) Verify(f puzzle.Finding) error {
	if f.BestGame == nil || slices.Contains(f.Moves, 9) {
		return errors.New("that is no game")
	}
	return nil
}

func game(moves ...int) puzzle.Finding {
	return puzzle.Finding{BestGame: &puzzle.BestGame{Moves: moves, LowerBound: 1, Optimal: len(moves) == 1}}
}
