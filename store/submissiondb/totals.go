package submissiondb

import (
	"context"
	"database/sql"
	"strconv"
	"time"

	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Kind is one way in which a problem's submissions are counted. Hidden
// submissions are never counted.
type Kind string

// The kinds, each with what its keys are.
const (
	ByVerdict Kind = "verdict"
	ByAnswer  Kind = "answer"
	ByTag     Kind = "tag"

	BySubmitter Kind = "submitter" // named people, in folded case
	ByAnswerer  Kind = "answerer"  // those of them who gave a program's output
	BySolver    Kind = "solver"    // those of them whose output was accepted

	CasesByFault Kind = "fault" // a kind of fault, of cases that are not blank
	GamesBySide  Kind = "games" // a board's longer side
	MovesBySide  Kind = "moves"

	// byTime has the start of a quarter of an hour, since every zone's days
	// start on one.
	byTime Kind = "time"
)

// BlankKey is the key of [ByVerdict] that counts blank results.
const BlankKey = "puzzle"

const timeKeyLayout = "2006-01-02T15:04"

type totalKey struct {
	problem string
	kind    Kind
	key     string
}

// tallies are what a result's cases add to the totals. They are stored with it,
// so that hiding a submission reads none of its cases.
type tallies map[Kind]map[string]int64

func talliesOf(cases []Case) tallies {
	t := tallies{}
	add := func(kind Kind, key string, n int) {
		if t[kind] == nil {
			t[kind] = map[string]int64{}
		}
		t[kind][key] += int64(n)
	}
	for _, c := range cases {
		for _, fault := range c.Faults {
			if !c.Blank {
				add(CasesByFault, fault, 1)
			}
		}
		if c.Trace != nil {
			side := strconv.Itoa(max(c.Width, c.Height))
			add(GamesBySide, side, 1)
			add(MovesBySide, side, len(c.Trace))
		}
	}
	return t
}

func storedTallies(q sqlite.Querier, resultID int64) (t tallies, err error) {
	err = sqlite.Get(context.Background(), q, `SELECT tallies FROM results WHERE id = ?`, []any{resultID}, sqlite.AsJSON(&t))
	return t, err
}

// countSubmission calls add with all that a submission adds to the totals.
func countSubmission(s Submission, t tallies, add func(totalKey, int64)) {
	if s.Hidden {
		return
	}
	count := func(kind Kind, key string) {
		if key != "" {
			add(totalKey{s.Problem, kind, key}, 1)
		}
	}
	if s.Result.Blank {
		count(ByVerdict, BlankKey)
	} else {
		count(ByVerdict, string(s.Result.Verdict))
	}
	count(ByAnswer, string(s.Answer))
	count(byTime, s.CreatedAt.Truncate(15*time.Minute).Format(timeKeyLayout))
	for _, tag := range s.Tags {
		count(ByTag, tag)
	}
	person := typed.Fold(s.Submitter)
	count(BySubmitter, person)
	if s.Answer != "" {
		count(ByAnswerer, person)
	}
	if s.Answer == Accepted {
		count(BySolver, person)
	}
	for kind, counts := range t {
		for key, n := range counts {
			add(totalKey{s.Problem, kind, key}, n)
		}
	}
}

func (t *tx) adder(sign int64) func(totalKey, int64) {
	return func(key totalKey, n int64) { t.totals[key] += sign * n }
}

// flushTotals writes the changes. A total of zero has no row.
func (t *tx) flushTotals() (err error) {
	for k, n := range t.totals {
		if n != 0 && err == nil {
			err = t.Exec(`
				INSERT INTO totals (problem, kind, key, count) VALUES (?, ?, ?, ?)
				ON CONFLICT DO UPDATE SET count = count + excluded.count`, k.problem, string(k.kind), k.key, n)
		}
		if n < 0 && err == nil {
			err = t.Exec(`DELETE FROM totals WHERE problem = ? AND kind = ? AND key = ? AND count = 0`, k.problem, string(k.kind), k.key)
		}
	}
	return err
}

// A Total is the count for one key.
type Total struct {
	Key   string
	Count int64
}

// Totals returns a problem's largest totals of one kind, largest first.
func (db *Queries) Totals(ctx context.Context, problem string, kind Kind, limit int) ([]Total, error) {
	return sqlite.All(ctx, db.file, func(rows *sql.Rows) (t Total, err error) {
		err = rows.Scan(&t.Key, &t.Count)
		return t, err
	}, `SELECT key, count FROM totals WHERE problem = ? AND kind = ? ORDER BY count DESC, key LIMIT ?`, problem, string(kind), limit)
}

// Keys returns how many totals of one kind a problem has.
func (db *Queries) Keys(ctx context.Context, problem string, kind Kind) (int64, error) {
	return sqlite.Value[int64](ctx, db.file, `SELECT count(*) FROM totals WHERE problem = ? AND kind = ?`, problem, string(kind))
}

// Activity returns how many submissions a problem had from one time until
// another. Both must fall on a quarter of an hour.
func (db *Queries) Activity(ctx context.Context, problem string, from, until time.Time) (int64, error) {
	return sqlite.Value[int64](ctx, db.file, `SELECT coalesce(sum(count), 0) FROM totals WHERE problem = ? AND kind = ? AND key >= ? AND key < ?`, problem, string(byTime), from.UTC().Format(timeKeyLayout), until.UTC().Format(timeKeyLayout))
}
