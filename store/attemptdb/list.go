package attemptdb

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Filter picks attempts. Its zero value picks all.
type Filter struct {
	Problem     string
	Person      string // an account's name
	OwnerID     int64
	Verdict     tester.Verdict // a judge error also picks those whose rejudge failed
	Identical   bool           // only those with [Attempt.IdenticalTo]
	From, Until time.Time      // Until is the first instant left out
}

// The three ways to list differ in the index that they start from.
const (
	filtered = `a.id < ?3 AND (?4 IN ('', a.verdict) OR ?4 = 'judge-error' AND a.rejudge_failed)
		AND a.created_at >= ?5 AND a.created_at < ?6 AND (NOT ?8 OR identical_to) ORDER BY a.id DESC LIMIT ?7`

	listAll       = selectAttempts + `WHERE ` + filtered
	listByOwner   = selectAttempts + `WHERE a.owner_id = ?1 AND ?2 IN ('', a.problem) AND ` + filtered
	listByProblem = selectAttempts + `WHERE a.problem = ?2 AND ` + filtered
)

// List returns a page of attempts, newest first.
func (as *Attempts) List(ctx context.Context, f Filter, r paging.Request) (paging.Page[Attempt], error) {
	from, until := int64(math.MinInt64), int64(math.MaxInt64)
	if !f.From.IsZero() {
		from = f.From.UnixMicro()
	}
	if !f.Until.IsZero() {
		until = f.Until.UnixMicro()
	}
	return paging.Read(r, math.MaxInt64, func(a Attempt) int64 { return a.ID }, func(before int64, limit int) ([]Attempt, error) {
		if f.Person != "" {
			named, err := sqlite.All(ctx, as.db, sqlite.Column[int64], `SELECT id FROM users WHERE name_key = ?1 AND ?2 IN (0, id)`, typed.NameKey(f.Person), f.OwnerID)
			if len(named) == 0 {
				return nil, err
			}
			f.OwnerID = named[0]
		}
		query := listAll
		if f.OwnerID != 0 {
			query = listByOwner
		} else if f.Problem != "" {
			query = listByProblem
		}
		return sqlite.All(ctx, as.db, scanAttempt, query, f.OwnerID, f.Problem, before, string(f.Verdict), from, until, limit, f.Identical)
	})
}

// Previous returns the id of the same person's last attempt at the same problem before this one, or 0.
func (as *Attempts) Previous(ctx context.Context, a Attempt) (previous int64, err error) {
	err = as.db.Get(ctx, `SELECT id FROM attempts WHERE problem = ? AND owner_id = ? AND created_at < ? ORDER BY created_at DESC LIMIT 1`,
		[]any{a.Problem, a.OwnerID, a.Created.UnixMicro()}, &previous)
	if errors.Is(err, errs.ErrNotFound) {
		return 0, nil
	}
	return previous, err
}
