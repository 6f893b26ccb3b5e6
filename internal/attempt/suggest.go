package attempt

import (
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/edit"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

const unsuggestedNote = "The server could not finish its search for an edit. You may ask again."

// Suggest queues the search for a small edit that mends an attempt. That is done once for
// each judgement, after all other work, and asking again changes nothing.
func (as *Attempts) Suggest(ctx context.Context, by account.Actor, id int64) error {
	d, err := as.Details(ctx, by, id)
	switch {
	case err != nil:
		return err
	case !d.SuggestionsFrom.IsZero():
		return errs.Errorf(errs.Forbidden, "this problem is in an open assignment that does not allow suggested edits")
	case d.Suggesting() || d.Report.Search != nil:
		return nil
	case !as.On():
		return errs.Errorf(errs.Conflict, "the server runs no programs until it is started with --run-programs")
	case !d.Mendable:
		return errs.Errorf(errs.Conflict, "an edit needs a program in Python, Java, C or C++, with a failing input that you can see")
	}
	defer as.explanations.Wake()
	return as.stored.AskForSuggestion(ctx, d.Attempt)
}

// mendable reports whether an edit could be looked for now, given the report as the person sees it.
func (as *Attempts) mendable(d attemptdb.Details) bool {
	f := d.Report.Smallest
	return as.On() && d.State == attemptdb.Done && f != nil && f.Exchange == nil && d.Report.Search == nil && edit.Supports(d.Language)
}

// toMend keeps what a search starts from, so that the job fits in a message.
func toMend(r tester.Report) *tester.Report {
	kept := &tester.Report{Verdict: r.Verdict, Interpreter: r.Interpreter}
	if f := r.Smallest; f != nil {
		kept.Smallest = &tester.Failure{
			Test: f.Test, Secret: f.Secret, Origin: f.Origin, Verdict: f.Verdict,
			Input: f.Input, InputBytes: f.InputBytes, ShrunkFromBytes: f.ShrunkFromBytes,
		}
	}
	return kept
}

// storeSuggestion adds to the judgement that stands.
func (r rows) storeSuggestion(ctx context.Context, a attemptdb.Attempt, found tester.Suggestion, failure string) (stored bool, err error) {
	report, err := r.as.stored.Report(ctx, a)
	if err != nil {
		return r.as.stored.AddExplanation(ctx, a, nil) // the job must end even so, and verify reports the damage
	}
	report.Notes = slices.DeleteFunc(report.Notes, func(note string) bool { return note == unsuggestedNote })
	if report.Suggestion = found; failure != "" {
		report.Suggestion, report.Notes = tester.Suggestion{}, append(report.Notes, unsuggestedNote)
	}
	return r.as.stored.AddExplanation(ctx, a, &report)
}

// makeRoomForExplanation stops the searches for edits if no slot is free. They start again later.
func (as *Attempts) makeRoomForExplanation(ctx context.Context) {
	j := as.judging.Load()
	if j == nil {
		return
	}
	free := 0
	for _, worker := range as.explanations.Status().Workers {
		free += worker.Jobs - len(worker.Running)
	}
	if free > 0 {
		return
	}
	if err := as.rows(attemptdb.SuggestionStep, j).interrupt(ctx); err != nil && ctx.Err() == nil {
		j.Log.WarnContext(ctx, "the searches for edits cannot give way to an explanation", "error", err)
	}
}
