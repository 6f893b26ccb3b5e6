package tester

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester/edit"
	"github.com/contestarchive/contest-archive/internal/text/wording"
)

// A Suggestion is what came of looking for a small edit that mends a program.
type Suggestion struct {
	// Edits are the lines to change, all together. Most often there is one.
	Edits []edit.Change `json:"edits,omitzero"`
	// Search is nil if none was asked for.
	Search *EditSearch `json:"edit_search,omitempty"`
}

// An EditSearch says how far the search for an edit went, and what its result was checked on.
type EditSearch struct {
	Tried      int `json:"tried_count"`
	Candidates int `json:"candidate_count"`
	// Obstacle says why the search could not start or go on, if it could not.
	Obstacle string `json:"obstacle,omitempty"`

	// The edited program passed all the problem's tests, and this many new inputs.
	Tests  int `json:"test_count,omitempty"`
	Inputs int `json:"input_count,omitempty"`
}

// Suggest adds a [Suggestion] to a report with an explained failure. It tries small edits
// for about the given time, likeliest first, and offers the first that passes the failing
// input, every test and a new hunt. A check that has begun is finished.
//
// With KeepSecrets and a public failure, nothing from a secret test goes into making or
// choosing the edit. Those tests only accept or refuse it, as they would a new attempt.
//
// When ctx ends the report says how far the search came, and the error is nil.
func (t Tester) Suggest(ctx context.Context, r Report, limit time.Duration) (Report, error) {
	if r.Smallest == nil {
		return r, nil
	}
	t.OnResult, t.OnShrink, t.StopEarly, t.EveryTest = nil, nil, true, false
	s := &editSearch{Tester: t, public: t.KeepSecrets && r.Smallest.Public()}
	found, err := s.find(ctx, r, limit)
	switch {
	case found != nil:
		err = nil
	case ctx.Err() != nil:
		s.figures.Obstacle, err = "the search was stopped", nil
	case errs.KindOf(err) == errs.Invalid:
		s.figures.Obstacle, err = err.Error(), nil
	}
	if err == nil {
		r.Suggestion = Suggestion{append([]edit.Change{}, found...), &s.figures}
	}
	return r, err
}

// An editSearch is the work of one call of [Tester.Suggest].
type editSearch struct {
	Tester        // of the program as it is, on the whole problem
	public   bool // whether secret tests are kept out of the search
	maker    Problem
	screener Tester // for the runs that rule edits out
	source   *edit.Source
	refuters refuters

	secretFailures int
	figures        EditSearch
}

func (s *editSearch) find(ctx context.Context, r Report, limit time.Duration) ([]edit.Change, error) {
	if !edit.Supports(s.Program.Language()) {
		return nil, errs.Errorf(errs.Invalid, "edits are made only in a source file in Python 3, Java, C or C++")
	}
	prepared, err := s.prepared(ctx, Scope{Public: s.public})
	if _, ok := prepared.Problem.(Generator); err == nil && !ok {
		err = errs.Errorf(errs.Invalid, "this problem cannot generate inputs")
	}
	if err != nil {
		return nil, fmt.Errorf("an edit must be checked on new inputs, and %w", err)
	}
	s.maker = prepared.Problem
	edits, err := s.candidates(ctx, r, limit/5)
	if err != nil {
		return nil, err
	}
	start := time.Now()
	s.figures.Candidates = len(edits)

	// Many edits loop for ever, so a run is first given little more time than the program
	// took. But the right edit may need more, as when it raises a bound.
	var slow, tooSlow []edit.Edit
	found, err := s.tryEach(ctx, edits, start.Add(limit*3/4), false, &slow)
	if found == nil && err == nil {
		found, err = s.tryEach(ctx, slow, start.Add(limit), true, &tooSlow)
	}
	if found == nil && err == nil {
		found, err = s.tryEach(ctx, edits[s.figures.Tried:], start.Add(limit), false, &slow)
	}
	return found, err
}

// candidates returns the edits to try, and gathers the first inputs to try them on.
func (s *editSearch) candidates(ctx context.Context, r Report, coverageTime time.Duration) ([]edit.Edit, error) {
	failure, err := s.testOf(ctx, *r.Smallest, Scope{Public: s.public})
	if err != nil {
		return nil, err
	}
	if s.screener, err = s.forNewInputs(s.Tester).withQuickestInterpreter(ctx); err != nil {
		return nil, err
	}
	s.screener.Quick = true
	trial, err := s.screener.Try(ctx, failure)
	if err == nil && !trial.Verdict.failed() { // it may fail only under the interpreter that judged it
		s.screener = s.AsJudged(r)
		trial, err = s.screener.Try(ctx, failure)
	}
	if err != nil {
		return nil, err
	} else if !trial.Verdict.failed() {
		return nil, errs.Errorf(errs.Invalid, "the failure did not come back when its input was run again")
	}
	failing, passing, err := s.gather(ctx, trial)
	if err != nil {
		return nil, err
	}
	hints := edit.Hints{Input: cut(trial.Input), Expected: cut(trial.Answer), Given: cut(trial.Run.Stdout)}
	if hints.Suspicion, err = s.suspicion(ctx, failing, passing, coverageTime); err != nil {
		return nil, err
	}
	s.source = edit.Parse(ctx, s.Program.Language(), s.Program.OwnSource().Data)
	return s.source.Edits(hints), nil
}

// forNewInputs returns a tester with the problem that makes inputs, and only the tests that the search may use.
func (s *editSearch) forNewInputs(t Tester) Tester {
	t.Problem, t.Tests = s.maker, Allowed(s.tests(), s.public)
	return t
}

// suspicion weighs the lines by which runs reach them. It is nil if that cannot be measured in time.
func (s *editSearch) suspicion(ctx context.Context, failing, passing []Test, limit time.Duration) (func(int) float64, error) {
	// Coverage misses declarations and the later lines of a statement, so no line is left out.
	const unreached, reached = 0.1, 0.4
	if len(failing) == 0 {
		return nil, nil
	}
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	suspects, err := s.rankLines(timed, failing, passing)
	if timed.Err() != nil {
		return nil, ctx.Err()
	} else if len(suspects) == 0 {
		return nil, err
	}
	weights := map[int]float64{}
	for _, suspect := range suspects {
		weights[suspect.Line] = reached + (1-reached)*suspect.Score
	}
	return func(line int) float64 { return max(weights[line], unreached) }, err
}

// Text is the suggestion for a terminal: the edit as a diff, and what it was checked on.
func (s Suggestion) Text() string {
	switch {
	case s.Search == nil:
		return ""
	case len(s.Edits) == 0:
		return "\n" + wording.Printable(s.Finding()) + "\n"
	}
	return wording.Printable("\nA suggested edit (your file is not changed):\n" + edit.Diff(s.Edits) + s.Finding() + "\n")
}

// Finding says what the edit was checked on, or why there is none.
func (s Suggestion) Finding() string {
	search := s.Search
	switch {
	case len(s.Edits) > 0:
		passed := []string{"the failing input"}
		if search.Tests == 1 {
			passed = append(passed, "the one test")
		} else if search.Tests > 1 {
			passed = append(passed, fmt.Sprintf("all %d tests", search.Tests))
		}
		passed = append(passed, wording.Counted(search.Inputs, "new input"))
		return "With it the program passes " + english.WordSeries(passed, "and") + ". That is no proof: check that it says what you meant."
	case search.Obstacle != "":
		return "No edit is suggested: " + strings.TrimSuffix(search.Obstacle, ".") + "."
	case search.Tried < search.Candidates:
		return fmt.Sprintf("No small edit was found. There was time to try the likeliest %d of %d.", search.Tried, search.Candidates)
	}
	return fmt.Sprintf("No small edit was found, among the %d that were tried.", search.Tried)
}
