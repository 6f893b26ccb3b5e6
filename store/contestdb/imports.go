package contestdb

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/contestarchive/contest-archive/internal/assignment/clics"
	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// An Import says what became of a contest's files.
type Import struct {
	ID                        int64
	Title                     string
	Status                    problemdb.Status // added, updated or unchanged
	Teams, Problems, Attempts int
	Notes                     []string
	Packages                  []problemdb.Outcome
}

// A summary tells one copy of a contest from another.
type summary struct {
	identity, digest           string
	events, attempts, verdicts int
	known                      time.Duration
}

// lesserThan tells a copy that was cut short, or lacks verdicts, from one that goes on
// to delete or hide something.
func (s summary) lesserThan(old summary) bool {
	fewerVerdicts := s.verdicts < old.verdicts
	return s.known < old.known || s.events < old.events && (fewerVerdicts || s.attempts < old.attempts) ||
		fewerVerdicts && s.attempts-s.verdicts > old.attempts-old.verdicts
}

func summarize(c clics.Contest) summary {
	s, hash := summary{identity: fmt.Sprint(cmp.Or(c.ID, c.Name), " ", c.Start.Unix()), events: c.Events, attempts: len(c.Attempts), known: c.Known}, sha256.New()
	fmt.Fprintf(hash, "%q %s %d %d %d %d %#v", c.Name, c.Rules, c.Penalty, c.Duration, c.Freeze, c.Known, c.Teams)
	for _, p := range c.Problems {
		fmt.Fprintf(hash, "%q %q %q %g", p.ID, p.Label, p.Name, p.MaxPoints)
	}
	for _, a := range c.Attempts {
		if fmt.Fprintf(hash, "%d %d %d %d %g,", a.Team, a.Problem, a.Time, a.Verdict, a.Points); a.Verdict != rank.Pending {
			s.verdicts++
		}
	}
	s.digest = hex.EncodeToString(hash.Sum(nil))
	return s
}

// compare returns the id of the stored copy of a contest, if any, and what an import would do to it.
func compare(ctx context.Context, q sqlite.Querier, fresh summary) (id int64, status problemdb.Status, err error) {
	var old summary
	err = sqlite.Get(ctx, q, `SELECT assignment_id, digest, events, verdicts, known * 1000,
			(SELECT count(*) FROM imported_attempts WHERE assignment_id = c.assignment_id)
		FROM imported_contests c WHERE identity = ?`, []any{fresh.identity}, &id, &old.digest, &old.events, &old.verdicts, &old.known, &old.attempts)
	switch {
	case errors.Is(err, errs.ErrNotFound):
		return 0, problemdb.Added, nil
	case err != nil:
		return 0, status, err
	case old.digest == fresh.digest:
		return id, problemdb.Unchanged, nil
	case fresh.lesserThan(old):
		return id, problemdb.Refused, errs.Errorf(errs.Conflict, "contest %d is a fuller copy of the same contest, and was kept: "+
			"this one may be cut short, or lack the verdicts after the freeze. To replace it, erase it first", id)
	}
	return id, problemdb.Updated, nil
}

// CheckImport refuses a contest of which the archive has a fuller copy, as [Queries.Import] would.
func (q *Queries) CheckImport(ctx context.Context, c clics.Contest) error {
	_, _, err := compare(ctx, q.db, summarize(c))
	return err
}

// Import stores a contest in one transaction, in the place of any with its id and start.
// That one keeps its sittings, and the slug of each problem that is given none.
func (q *Queries) Import(ctx context.Context, c clics.Contest) (id int64, status problemdb.Status, err error) {
	fresh := summarize(c)
	err = q.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		if id, status, err = compare(context.WithoutCancel(ctx), tx, fresh); err == nil && status == problemdb.Added {
			id, err = tx.Insert(`INSERT INTO assignments (title, opens_at, due_at, hold_explanations, share_standings, public_scoreboard, unfrozen_at)
				VALUES ('', ?, 0, 0, 0, 1, ?)`, cmp.Or(c.Start, tx.Now().Add(-c.Duration)).UnixMicro(), math.MaxInt64)
		}
		if err != nil {
			return err
		}
		relinked, err := link(context.WithoutCancel(ctx), tx, id, c.Problems)
		if err == nil && status != problemdb.Unchanged {
			return replace(tx, id, c, fresh)
		} else if relinked {
			status = problemdb.Updated
		}
		return err
	})
	return id, status, err
}

// link gives the contest's assignment those of its problems that the archive has.
func link(ctx context.Context, tx *sqlite.Tx, id int64, problems []rank.Problem) (changed bool, err error) {
	old, err := importedProblems(ctx, tx, id)
	slugs := map[string]string{}
	for _, p := range old {
		slugs[p.ID] = p.Slug
	}
	err = errors.Join(err, tx.Exec(`DELETE FROM assignment_problems WHERE assignment_id = ?`, id))
	for position, p := range problems {
		if slug := cmp.Or(p.Slug, slugs[p.ID]); slug != "" {
			changed = changed || slug != slugs[p.ID]
			err = errors.Join(err, tx.Exec(`INSERT INTO assignment_problems (assignment_id, position, problem) VALUES (?, ?, ?)`, id, position, slug))
		}
	}
	return changed, err
}

func replace(tx *sqlite.Tx, id int64, c clics.Contest, s summary) error {
	err := errors.Join(
		tx.Exec(`UPDATE assignments SET title = ?, due_at = opens_at + ?, ranking = ?, penalty_minutes = ?, freeze = ? WHERE id = ?`,
			c.Name, assignmentdb.DueFor(sqlite.Time(0).Add(c.Duration)).UnixMicro(), string(c.Rules), c.Penalty, c.Freeze.Microseconds(), id),
		tx.Exec(`DELETE FROM imported_contests WHERE assignment_id = ?`, id),
		tx.Exec(`INSERT INTO imported_contests VALUES (?, ?, ?, ?, ?, ?)`, id, s.identity, s.digest, s.events, s.verdicts, c.Known.Microseconds()))
	for i, p := range c.Problems {
		err = cmp.Or(err, tx.Exec(`INSERT INTO imported_problems VALUES (?, ?, ?, ?, ?, ?)`, id, i, p.ID, p.Label, p.Name, p.MaxPoints))
	}
	for i, t := range c.Teams {
		err = cmp.Or(err, tx.Exec(`INSERT INTO imported_teams VALUES (?, ?, ?, ?, ?)`, id, i, t.ID, t.Name, t.Organization))
	}
	for i, a := range c.Attempts {
		err = cmp.Or(err, tx.Exec(`INSERT INTO imported_attempts VALUES (?, ?, ?, ?, ?, ?, ?)`, id, i, a.Team, a.Problem, a.Time.Microseconds(), int(a.Verdict), a.Points))
	}
	return err
}

func importedProblems(ctx context.Context, q sqlite.Querier, id int64) ([]rank.Problem, error) {
	return sqlite.All(ctx, q, func(rows *sql.Rows) (p rank.Problem, err error) {
		err = rows.Scan(&p.ID, &p.Label, &p.Name, &p.MaxPoints, &p.Slug)
		return p, err
	}, `SELECT i.own_id, i.label, i.name, i.max_points, coalesce(p.problem, '')
		FROM imported_problems i LEFT JOIN assignment_problems p USING (assignment_id, position) WHERE i.assignment_id = ? ORDER BY i.position`, id)
}

// ImportedProblems returns an imported contest's problems, in order.
func (q *Queries) ImportedProblems(ctx context.Context, id int64) ([]rank.Problem, error) {
	return importedProblems(ctx, q.db, id)
}

// ImportedResults gives a contest that has its problems the teams and attempts that were imported.
func (q *Queries) ImportedResults(ctx context.Context, id int64, c *rank.Contest) (err error) {
	c.Teams, err = sqlite.All(ctx, q.db, func(rows *sql.Rows) (t rank.Team, err error) {
		err = rows.Scan(&t.ID, &t.Name, &t.Organization)
		return t, err
	}, `SELECT own_id, name, organization FROM imported_teams WHERE assignment_id = ? ORDER BY position`, id)
	if err != nil {
		return err
	}
	var (
		position, team, problem, sent, verdict int64
		points                                 float64
		into                                   = []any{&position, &team, &problem, &sent, &verdict, &points}
	)
	c.Attempts, err = sqlite.All(ctx, q.db, func(rows *sql.Rows) (rank.Attempt, error) {
		err := rows.Scan(into...)
		if int(team) >= len(c.Teams) || int(problem) >= len(c.Problems) {
			err = errs.Errorf(errs.Unavailable, "the contest is being imported again: try again in a moment")
		}
		return rank.Attempt{ID: position, Team: int(team), Problem: int(problem), Time: time.Duration(sent) * time.Microsecond, Verdict: rank.Verdict(verdict), Points: points}, err
	}, `SELECT position, team, problem, sent_after, verdict, points FROM imported_attempts WHERE assignment_id = ? ORDER BY position`, id)
	return err
}
