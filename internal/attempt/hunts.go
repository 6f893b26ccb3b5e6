package attempt

import (
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/huntdb"
	"github.com/contestarchive/contest-archive/store/paging"
)

// mostPendingHunts keeps one person from filling the queue.
const mostPendingHunts = 3

// Hunts holds the use cases of stress tests. Someone sends a program, a reference and the
// samples of any problem, and the server looks for an input on which the two differ.
// A hunt is seen by its sender alone, and never changes: corrected rules make a new one.
type Hunts struct {
	as     *Attempts
	stored *huntdb.Hunts
}

// Send stores a hunt, and queues it.
func (hs *Hunts) Send(ctx context.Context, by account.Actor, r huntdb.Request) (id int64, err error) {
	if isBlank(r.Program.Data) {
		return 0, errs.Errorf(errs.Invalid, "your program is missing: paste its source, or choose its file")
	}
	if isBlank(r.Reference.Data) {
		return 0, errs.Errorf(errs.Invalid, "the reference is missing: give a brute force, or somebody's accepted solution")
	}
	judging := hs.as.judging.Load()
	if judging == nil {
		return 0, errs.Errorf(errs.Forbidden, "this server runs no programs: use archive stress on your own machine, or ask its admin to start it with --run-programs")
	}
	if !mayRead(by, by.ID) {
		return 0, errs.Errorf(errs.Unauthenticated, "sign in to send a program")
	}
	if r, err = checkHunt(judging.Languages, r); err != nil {
		return 0, err
	}
	defer hs.as.explanations.Wake()
	return hs.stored.Add(ctx, by.ID, r, mostPendingHunts)
}

// ownersFor returns whose hunts someone may see. An admin has those from before there were accounts.
func ownersFor(by account.Actor) (owners [2]int64, ok bool) {
	if by.Admin {
		return [2]int64{by.ID, 0}, true
	}
	return [2]int64{by.ID, by.ID}, by.ID != 0
}

// find says of someone else's hunt what it says of one that is not there.
func (hs *Hunts) find(ctx context.Context, by account.Actor, id int64) (huntdb.Hunt, error) {
	h, err := hs.stored.Find(ctx, id)
	if owners, ok := ownersFor(by); err == nil && (!ok || !slices.Contains(owners[:], h.OwnerID)) {
		h, err = huntdb.Hunt{}, errs.ErrNotFound
	}
	return h, errs.Missing(err, "you have no hunt %d", id)
}

// live adds to a hunt how far it has come.
func (hs *Hunts) live(h huntdb.Hunt) huntdb.Details {
	d := huntdb.Details{Hunt: h}
	switch sofar, running := hs.as.explanations.Progress(huntTicket(h)); {
	case h.Verdict != "":
		d.State = attemptdb.Done
	case running:
		d.State, d.Progress = attemptdb.Running, sofar.Progress
		d.Result = huntdb.Result{Report: tester.Report{Verdict: sofar.Report.Verdict}, Rules: sofar.Rules}
	default:
		d.State, d.WaitingReason = attemptdb.Pending, hs.as.waitingReason(attemptdb.ExplanationStep)
	}
	return d
}

// Details returns a hunt with its result, or its progress.
func (hs *Hunts) Details(ctx context.Context, by account.Actor, id int64) (d huntdb.Details, err error) {
	h, err := hs.find(ctx, by, id)
	if err != nil {
		return d, err
	}
	switch d = hs.live(h); d.State {
	case attemptdb.Done:
		d.Result, err = hs.stored.Result(ctx, id)
	case attemptdb.Pending:
		var pending []huntdb.Hunt
		pending, err = hs.stored.Pending(ctx)
		d.Ahead = max(slices.IndexFunc(pending, func(other huntdb.Hunt) bool { return other.ID == id }), 0)
	}
	return d, err
}

// Request returns what a hunt was sent with.
func (hs *Hunts) Request(ctx context.Context, by account.Actor, id int64) (huntdb.Request, error) {
	if _, err := hs.find(ctx, by, id); err != nil {
		return huntdb.Request{}, err
	}
	return hs.stored.Request(ctx, id)
}

// List returns a page of someone's hunts, newest first.
func (hs *Hunts) List(ctx context.Context, by account.Actor, r paging.Request) (page paging.Page[huntdb.Hunt], err error) {
	if owners, ok := ownersFor(by); ok {
		page, err = hs.stored.List(ctx, owners, r)
	}
	for i, h := range page.Rows {
		page.Rows[i] = hs.live(h).Hunt
	}
	return page, err
}

// Erase removes a hunt for good, and stops it if it is running.
func (hs *Hunts) Erase(ctx context.Context, by account.Actor, id int64) error {
	if _, err := hs.find(ctx, by, id); err != nil {
		return err
	}
	defer hs.as.explanations.Wake()
	return hs.stored.Erase(ctx, id)
}
