package attemptdb

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// faultQueries give a sentence for each thing that is wrong.
var faultQueries = []string{
	`SELECT format('attempt %d has lost its source', id) FROM attempts WHERE source_id NOT IN (SELECT id FROM sources)`,
	`SELECT format('source %d belongs to no attempt', id) FROM sources WHERE id NOT IN (SELECT source_id FROM attempts)`,
	`SELECT format('attempt %d has no verdict, and waits for none', id) FROM attempts
		WHERE judgement = 0 AND id NOT IN (SELECT attempt_id FROM attempt_jobs WHERE step = 'verdict')`,
	`SELECT format('attempt %d has lost a judgement', id) FROM attempts
		WHERE NOT (SELECT count(*) = coalesce(max(number), 0) AND count(*) >= judgement FROM attempt_judgements WHERE attempt_id = id)`,
	`WITH counted AS (
		SELECT problem, owner_id, count(*), sum(verdict = 'accepted'), min(cpu_ms) FILTER (WHERE verdict = 'accepted')
		FROM attempts WHERE verdict NOT IN ('', 'judge-error') GROUP BY 1, 2),
	kept AS (SELECT problem, owner_id, attempts, accepted, fastest_ms FROM attempt_totals)
	SELECT DISTINCT format('the totals of the attempts at %s are wrong', problem) FROM (
		SELECT * FROM (SELECT * FROM counted EXCEPT SELECT * FROM kept) UNION ALL
		SELECT * FROM (SELECT * FROM kept EXCEPT SELECT * FROM counted))`,
	`SELECT 'the seed of the private tests is lost' WHERE NOT EXISTS (SELECT 1 FROM private_seed)`,
}

// Verify checks every source against its hash, every attempt against its
// judgement, and the totals, all as they are at one moment. It calls fault with
// each thing that is wrong, and returns the number of attempts.
func (as *Attempts) Verify(ctx context.Context, fault func(string)) (attempts int, err error) {
	snapshot, err := as.db.Snapshot(ctx)
	if err != nil {
		return 0, err
	}
	defer snapshot.Close()
	failures := []error{
		verifySources(ctx, snapshot, fault), verifyJudgements(ctx, snapshot, fault),
		sqlite.Get(ctx, snapshot, `SELECT count(*) FROM attempts`, nil, &attempts),
	}
	for _, query := range faultQueries {
		sentences, err := sqlite.All(ctx, snapshot, sqlite.Column[string], query)
		for _, sentence := range sentences {
			fault(sentence)
		}
		failures = append(failures, err)
	}
	for _, err := range failures {
		if ctx.Err() != nil || sqlite.IsDiskError(err) {
			return 0, errors.Join(ctx.Err(), err)
		} else if err != nil {
			fault(fmt.Sprintf("the attempts could not be checked to the end: %v", err))
			break
		}
	}
	return attempts, nil
}

func verifySources(ctx context.Context, q sqlite.Querier, fault func(string)) error {
	return q.Each(ctx, `SELECT id, hash, data FROM sources`, nil, func(rows *sql.Rows) error {
		var id int64
		var hash, data []byte
		err := rows.Scan(&id, &hash, &data)
		if sum := sha256.Sum256(data); err == nil && !bytes.Equal(sum[:], hash) {
			fault(fmt.Sprintf("source %d does not match its hash", id))
		}
		return err
	})
}

func verifyJudgements(ctx context.Context, q sqlite.Querier, fault func(string)) error {
	return q.Each(ctx, `SELECT a.id, j.number, j.number = a.judgement, j.report, a.verdict, cpu_ms, memory_kb, failed_test, mistake, a.points, a.max_points
		FROM attempts a JOIN attempt_judgements j ON j.attempt_id = a.id`, nil, func(rows *sql.Rows) error {
		var (
			id, number int64
			stands     bool
			text       []byte
			kept, want Attempt
			report     tester.Report
		)
		err := rows.Scan(&id, &number, &stands, &text, &kept.Verdict, &kept.CPUMS, &kept.MemoryKB, &kept.FailedTest, &kept.Mistake, &kept.Points, &kept.MaxPoints)
		if err != nil {
			return err
		}
		if json.Unmarshal(text, &report) != nil {
			fault(fmt.Sprintf("judgement %d of attempt %d cannot be read", number, id))
		} else if want.Summarize(report); stands && !reflect.DeepEqual(kept, want) {
			fault(fmt.Sprintf("attempt %d does not match its judgement", id))
		}
		return nil
	})
}
