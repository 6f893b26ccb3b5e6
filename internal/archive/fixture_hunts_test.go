package archive

import (
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/paging"
)

func fillHunt(t *testing.T, f *Archive, ana account.Actor) {
	hunts := f.Attempts.Hunts
	attempttest.AwaitHunt(t, hunts, ana, must(hunts.Send(t.Context(), ana, attempttest.Hunt(tester.WrongAnswer))))
}

func describeHunts(t *testing.T, f *Archive, say func(string, ...any)) {
	ctx, hunts := t.Context(), f.Attempts.Hunts
	for id := range int64(5) { // more than any fixture has accounts
		owner := account.Actor{ID: id}
		for _, h := range must(hunts.List(ctx, owner, paging.Request{Limit: 100})).Rows {
			d, r := must(hunts.Details(ctx, owner, h.ID)), must(hunts.Request(ctx, owner, h.ID))
			say("hunt %d of %s against %q, samples %q: %s on %q, rules %q", h.ID, h.Name, r.Reference.Data, r.Samples, h.Verdict, d.Report.Smallest.Input, d.Rules)
		}
	}
}
