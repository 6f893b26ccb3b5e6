package attemptdb

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/formdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Scope is the attempts to judge again: those at some problems, sent from some time on.
type Scope struct {
	Title    string // of the problem or the assignment
	Problems []string
	People   []int64 // nil for everyone
	From     time.Time
}

// A Rejudge is an admin's request to judge a [Scope] again.
type Rejudge struct {
	ID      int64
	Created time.Time
	Title   string
	// Attempts counts those that it asked for. Of them, some still wait, and some ended in a judge error.
	Attempts, Waiting, Failed int
	WaitingReason             string
	// Changes has the people whose best attempt at a problem is now worth more or less, or is another.
	Changes []Change
	// Rescored has every attempt that is now worth more or less. One that is not its
	// author's best may still decide a grade, if the best came too early or too late.
	Rescored []Change
}

// A Change is one person's attempt at a problem, or their best, before a rejudge and now.
type Change struct {
	Before, Now Attempt
}

// AddRejudge queues the attempts of a scope, and notes the judgements that they had.
func (as *Attempts) AddRejudge(ctx context.Context, s Scope) (id int64, err error) {
	problems, _ := json.Marshal(s.Problems) // texts cannot fail
	err = as.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		id, _, err = formdb.Once(ctx, tx, "rejudges", func() (int64, error) {
			list, err := sqlite.All(context.WithoutCancel(ctx), tx, scanAttempt, selectAttempts+`WHERE a.problem IN (SELECT value FROM json_each(?))
				AND a.created_at >= ? AND (? OR +a.owner_id IN (SELECT value FROM json_each(?)))`, string(problems), s.From.UnixMicro(), s.People == nil, jsonArray(s.People))
			if err != nil {
				return 0, err
			}
			id, err := tx.Insert(`INSERT INTO rejudges (created_at, title) VALUES (?, ?)`, tx.Stamp(), s.Title)
			for i := 0; err == nil && i < len(list); i++ {
				err = errors.Join(requeue(tx, list[i]),
					tx.Exec(`INSERT INTO rejudged_attempts (rejudge_id, attempt_id, judgement) VALUES (?, ?, ?)`, id, list[i].ID, list[i].judgement))
			}
			return id, err
		})
		return err
	})
	return id, err
}

// Rejudge returns a rejudge's own row, and each of its attempts, oldest first. Of an attempt
// as it was before, only the verdict and the points are as they were.
func (as *Attempts) Rejudge(ctx context.Context, id int64) (r Rejudge, attempts []Change, err error) {
	var created int64
	if err := as.db.Get(ctx, `SELECT id, created_at, title FROM rejudges WHERE id = ?`, []any{id}, &r.ID, &created, &r.Title); err != nil {
		return r, nil, err
	}
	r.Created = sqlite.Time(created)
	attempts, err = sqlite.All(ctx, as.db, func(rows *sql.Rows) (c Change, err error) {
		a := &c.Now
		var verdict tester.Verdict
		var score tester.Score
		err = rows.Scan(&a.ID, &a.OwnerID, &a.Person, &a.Problem, &a.Verdict, &a.Points, &a.MaxPoints, &a.RejudgeFailed, &a.Job.Step,
			&verdict, &score.Points, &score.MaxPoints)
		c.Before = c.Now
		c.Before.Verdict, c.Before.Score = verdict, score
		return c, err
	}, `SELECT a.id, a.owner_id, coalesce(u.name, ''), a.problem, a.verdict, a.points, a.max_points, a.rejudge_failed, coalesce(j.step, ''),
			coalesce(old.verdict, ''), old.points, old.max_points
		FROM rejudged_attempts r JOIN attempts a ON a.id = r.attempt_id LEFT JOIN users u ON u.id = a.owner_id
		LEFT JOIN attempt_jobs j ON j.attempt_id = a.id LEFT JOIN attempt_judgements old ON old.attempt_id = a.id AND old.number = r.judgement
		WHERE r.rejudge_id = ? ORDER BY r.attempt_id`, id)
	return r, attempts, err
}
