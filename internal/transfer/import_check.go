package transfer

import (
	"errors"
	"fmt"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/internal/transfer/bundle"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// entryOf checks a record as an upload is checked. Its judgements are history
// and are taken as they were, once it is sure that they can be shown.
func (in importer) entryOf(record bundle.Submission) (submissiondb.Entry, error) {
	p, err := in.problems.Find(record.Problem)
	if err != nil {
		return submissiondb.Entry{}, err
	}
	if len(record.UID) == 0 || record.CreatedAt.IsZero() {
		return submissiondb.Entry{}, errors.New("it lacks its identity or its time")
	}
	entry, err := submission.NewEntry(submission.Upload{
		Name: record.Name, Input: record.Input, Answer: record.Answer, Submitter: record.Submitter,
		Note: record.Note, Tags: record.Tags, Strict: record.Strict, Format: record.Format,
	}, account.Keeper)
	entry.UID, entry.CreatedAt, entry.Problem, entry.Hidden = record.UID, record.CreatedAt, record.Problem, record.Hidden
	entry.OwnerID, err = in.ownerIDs[record.Owner], errors.Join(err, checkTime(record.CreatedAt))
	if len(record.Judgements) == 0 && err == nil {
		judgement, err := in.submissions.JudgeAgain(record.Problem, record.Input, record.Answer, intake.Options{Strict: record.Strict, From: record.Format})
		entry.Judgements = []submissiondb.Judgement{judgement}
		return entry, err
	}
	var judgement submissiondb.Judgement
	for _, j := range record.Judgements {
		var bad error
		judgement, bad = judgementOf(p, j, judgement.Cases)
		if j.Answer != "" && (record.Answer == nil || j.Error != nil) {
			bad = errors.New("it has an answer, but no output to have checked")
		}
		entry.Judgements, err = append(entry.Judgements, judgement), errors.Join(err, bad, checkTime(j.CreatedAt))
	}
	return entry, err
}

// judgementOf checks a judgement. Before are the cases of the judgement before it.
func judgementOf(p puzzle.Problem, j bundle.Judgement, before []submissiondb.Case) (submissiondb.Judgement, error) {
	judgement := submissiondb.Judgement{
		Result: submissiondb.Result{Version: j.Version, Verdict: j.Verdict, Summary: j.Summary, Notes: j.Notes, Error: j.Error},
		Answer: submissiondb.Answer(j.Answer), CreatedAt: j.CreatedAt,
	}
	if malformed := j.Verdict == puzzle.Malformed; malformed != (j.Error != nil) || malformed != (len(j.Cases) == 0) {
		return judgement, errors.New("a judgement must have either cases or an error")
	}
	for i, c := range j.Cases {
		if c.Board == "" && i < len(before) {
			c.Board = before[i].Text
		}
		parsed, err := puzzle.ParseCase(p, c.Board)
		if player, ok := parsed.(puzzle.Player); ok && err == nil {
			_, err = player.Replay(c.Trace)
		}
		for _, g := range c.Games {
			err = errors.Join(err, checkTime(g.CreatedAt))
		}
		if err != nil {
			return judgement, fmt.Errorf("case %d: %w", i+1, err)
		}
		judgement.Cases = append(judgement.Cases, submission.NewCase(p.Describe(), i+1, parsed, puzzle.Judgement{
			Verdict: c.Verdict, Summary: c.Summary, Output: c.Output, Width: c.Width, Height: c.Height, Trace: c.Trace, Faults: c.Faults,
		}))
		if judgement.Cases[i].Text == c.Board {
			judgement.Cases[i].Text = c.Board // so that one copy is held, not two
		}
	}
	return judgement, typed.Choice("answer", judgement.Answer, []submissiondb.Answer{submissiondb.Accepted, submissiondb.WrongAnswer})
}
