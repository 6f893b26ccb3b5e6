package attempt

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Details is an attempt with its report.
type Details struct {
	Attempt
	// Report is that of the judgement that stands, if there is one.
	Report tester.Report
	// HeldUntil, if not zero, is when the person may see what secret tests showed.
	HeldUntil time.Time
	Progress  judge.Progress
	// Ahead counts the attempts before a pending one in the queue.
	Ahead int
	// WaitingReason says why an unfinished attempt cannot be judged now, if it cannot.
	WaitingReason string
}

// Find returns an attempt to its author or an admin.
func (as *Attempts) Find(ctx context.Context, by account.Actor, id int64) (Attempt, error) {
	stored, err := readAttempt(ctx, as.db, id)
	if err != nil {
		return Attempt{}, missing(err, id)
	}
	d, err := as.viewer(by).show(ctx, Details{Attempt: stored})
	return d.Attempt, missing(err, id)
}

func missing(err error, id int64) error {
	return errs.Missing(err, "there is no attempt %d that you may see", id)
}

// Details is [Attempts.Find] with the report and the progress.
func (as *Attempts) Details(ctx context.Context, by account.Actor, id int64) (d Details, err error) {
	d.Attempt, err = readAttempt(ctx, as.db, id)
	if err == nil && d.judgement > 0 {
		d.Report, _, err = readReport(ctx, as.db, id, d.judgement)
	}
	if err == nil {
		d, err = as.viewer(by).show(ctx, d)
	}
	if err == nil && d.State == Pending {
		d.Ahead, err = countAhead(ctx, as.db, id)
	}
	if err != nil {
		return Details{}, missing(err, id)
	}
	d.WaitingReason = as.waitingReason(d.step)
	return d, nil
}

func readReport(ctx context.Context, q sqlite.Querier, id int64, number int) (r tester.Report, version int, err error) {
	var text []byte
	err = sqlite.Get(ctx, q, `SELECT report, version FROM attempt_judgements WHERE attempt_id = ? AND number = ?`, []any{id, number}, &text, &version)
	if err == nil {
		err = json.Unmarshal(text, &r)
	}
	return r, version, err
}

// Source returns an attempt with its source, exactly as that came.
func (as *Attempts) Source(ctx context.Context, by account.Actor, id int64) (Attempt, []byte, error) {
	a, err := as.Find(ctx, by, id)
	if err != nil {
		return a, nil, err
	}
	source, err := readSource(ctx, as.db, a)
	return a, source, missing(err, id)
}

func readSource(ctx context.Context, q sqlite.Querier, a Attempt) (source []byte, err error) {
	err = sqlite.Get(ctx, q, `SELECT data FROM sources WHERE id = ?`, []any{a.sourceID}, &source)
	return source, err
}

// Previous returns the id of the same person's last attempt at the same problem
// before this one, or 0.
func (as *Attempts) Previous(ctx context.Context, by account.Actor, id int64) (previous int64, err error) {
	a, err := as.Find(ctx, by, id)
	if err != nil {
		return 0, err
	}
	err = as.db.Get(ctx, `SELECT id FROM attempts WHERE problem = ? AND owner_id = ? AND created_at < ? ORDER BY created_at DESC LIMIT 1`,
		[]any{a.Problem, a.OwnerID, a.Created.UnixMicro()}, &previous)
	if errors.Is(err, errs.ErrNotFound) {
		return 0, nil
	}
	return previous, err
}

// A Judgement is one of the times that an attempt was judged.
type Judgement struct {
	Created time.Time
	Version int // of the package, or of the built-in solver
	Verdict tester.Verdict
}

// Judgements returns an attempt's judgements, oldest first.
func (as *Attempts) Judgements(ctx context.Context, by account.Actor, id int64) ([]Judgement, error) {
	if _, err := as.Find(ctx, by, id); err != nil {
		return nil, err
	}
	return sqlite.All(ctx, as.db, func(rows *sql.Rows) (j Judgement, err error) {
		var created int64
		err = rows.Scan(&created, &j.Version, &j.Verdict)
		j.Created = sqlite.Time(created)
		return j, err
	}, `SELECT created_at, version, verdict FROM attempt_judgements WHERE attempt_id = ? ORDER BY number`, id)
}
