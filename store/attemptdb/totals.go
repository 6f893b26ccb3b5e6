package attemptdb

import (
	"context"
	"database/sql"

	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

const fastestShown = 5

// Figures count a problem's judged attempts. Judge errors are left out.
type Figures struct {
	Attempts, Accepted int
	Tried, Solved      int // people
	Fastest            []Fastest
	// Stale counts, for an admin, the attempts that have no verdict by the newest version.
	Stale int
	// Frozen says that attempts are left out, because a contest's freeze hides them.
	Frozen bool
}

// A Fastest is one person's fastest accepted attempt. Another person is not named to
// a student while the problem's explanations are held back.
type Fastest struct {
	ID               int64 // 0 if the one who asks may not open it
	OwnerID          int64
	Person, Language string
	CPUMS            int64
}

// Figures returns a problem's figures.
func (as *Attempts) Figures(ctx context.Context, slug string) (f Figures, err error) {
	err = as.db.Get(ctx, `SELECT coalesce(sum(attempts), 0), coalesce(sum(accepted), 0), count(*), count(fastest_id) FROM attempt_totals WHERE problem = ?`,
		[]any{slug}, &f.Attempts, &f.Accepted, &f.Tried, &f.Solved)
	if err != nil {
		return f, err
	}
	f.Fastest, err = sqlite.All(ctx, as.db, scanFastest, `SELECT a.id, a.owner_id, coalesce(u.name, ''), a.language, a.cpu_ms
		FROM attempt_totals t JOIN attempts a ON a.id = t.fastest_id LEFT JOIN users u ON u.id = a.owner_id
		WHERE t.problem = ? AND t.fastest_id IS NOT NULL ORDER BY t.fastest_ms, t.fastest_id LIMIT ?`, slug, fastestShown)
	return f, err
}

func scanFastest(rows *sql.Rows) (f Fastest, err error) {
	err = rows.Scan(&f.ID, &f.OwnerID, &f.Person, &f.Language, &f.CPUMS)
	return f, err
}

// unfrozen selects a problem's (?1) judged attempts, but for those that a contest's freeze hides.
const unfrozen = ` FROM attempts a LEFT JOIN users u ON u.id = a.owner_id WHERE a.problem = ?1 AND a.verdict NOT IN ('', 'judge-error')
	AND a.id NOT IN (SELECT attempt_id FROM frozen_attempts WHERE problem = ?1) -- scans: one problem's attempts, during a freeze
	`

// UnfrozenFigures is [Attempts.Figures] without the attempts that a contest's freeze hides.
func (as *Attempts) UnfrozenFigures(ctx context.Context, slug string) (f Figures, err error) {
	// The totals are read first, so that no frozen attempt comes between this and the check.
	if f, err = as.Figures(ctx, slug); err != nil {
		return f, err
	}
	if err = as.db.Get(ctx, `SELECT EXISTS (SELECT 1 FROM frozen_attempts WHERE problem = ?)`, []any{slug}, &f.Frozen); err != nil || !f.Frozen {
		return f, err
	}
	err = as.db.Get(ctx, `SELECT count(*), count(*) FILTER (WHERE verdict = 'accepted'), count(DISTINCT owner_id),
		count(DISTINCT owner_id) FILTER (WHERE verdict = 'accepted')`+unfrozen, []any{slug}, &f.Attempts, &f.Accepted, &f.Tried, &f.Solved)
	if err != nil {
		return f, err
	}
	f.Fastest, err = sqlite.All(ctx, as.db, scanFastest, `SELECT id, owner_id, person, language, cpu_ms FROM (
		SELECT a.id, a.owner_id, coalesce(u.name, '') AS person, a.language, a.cpu_ms, row_number() OVER (PARTITION BY a.owner_id ORDER BY a.cpu_ms, a.id) AS place`+
		unfrozen+`AND a.verdict = 'accepted') WHERE place = 1 ORDER BY cpu_ms, id LIMIT ?2`, slug, fastestShown)
	return f, err
}

// IsSitting reports whether a person has yet to finish a sitting that has a problem.
func (as *Attempts) IsSitting(ctx context.Context, personID int64, slug string) (sitting bool, err error) {
	err = as.db.Get(ctx, `SELECT EXISTS (SELECT 1 FROM sitting_members m JOIN assignment_problems ap USING (assignment_id)
		WHERE m.user_id = ? AND ap.problem = ? AND m.due_at > ?)`, []any{personID, slug, assignmentdb.DueFor(as.db.Now()).UnixMicro()}, &sitting)
	return sitting, err
}

// CountStale counts a problem's attempts that were judged by an older version, or whose last judgement failed.
func (as *Attempts) CountStale(ctx context.Context, slug string, version int) (int, error) {
	return sqlite.One(ctx, as.db, sqlite.Column[int], `SELECT count(*) FROM attempts
		WHERE problem = ? AND verdict != '' AND (version < ? OR rejudge_failed OR verdict = 'judge-error')`, slug, version)
}

// recount makes the totals of an attempt's person and problem afresh.
func recount(tx *sqlite.Tx, a Attempt) error {
	if err := tx.Exec(`DELETE FROM attempt_totals WHERE problem = ? AND owner_id = ?`, a.Problem, a.OwnerID); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO attempt_totals (problem, owner_id, attempts, accepted, fastest_ms, fastest_id)
		SELECT ?1, ?2, count(*), sum(verdict = 'accepted'), min(cpu_ms) FILTER (WHERE verdict = 'accepted'),
			(SELECT id FROM attempts WHERE problem = ?1 AND owner_id = ?2 AND verdict = 'accepted' ORDER BY cpu_ms, id LIMIT 1)
		FROM attempts WHERE problem = ?1 AND owner_id = ?2 AND verdict NOT IN ('', 'judge-error') HAVING count(*) > 0
		-- scans: it sorts one person's accepted attempts at one problem`, a.Problem, a.OwnerID)
}
