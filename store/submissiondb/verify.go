package submissiondb

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// An Audit is what [Queries.Verify] needs from its caller, who knows the problems.
type Audit struct {
	// Case checks a stored case, with its Text, that a version of a solver judged.
	Case func(problem string, version int, c Case) error
	// Game checks a saved game on a board.
	Game func(b boarddb.Board, moves []byte) error
	// Finding checks what a search found on a board, for the game that it reviews.
	Finding func(b boarddb.Board, game []byte, f puzzle.Finding) error
	// Fault is told of each thing that is wrong.
	Fault func(string)
	// Progress is told how many of the submissions, files and results are done.
	Progress func(done, total int)
}

// A Census counts what an archive holds. Equal inputs share their file and their
// cases.
type Census struct {
	Submissions, Judgements, Files, Cases, Boards, Games int
}

// A verifier reads in one transaction, so that what others write meanwhile
// cannot look like a fault.
type verifier struct {
	sqlite.Snapshot
	Audit
	done, total int
}

// Verify checks all that the archive stores against all else, and changes
// nothing. It passes over what is staged (see stage.go). An error means that it could not finish.
func (db *Queries) Verify(ctx context.Context, audit Audit) (n Census, err error) {
	snapshot, err := db.file.Snapshot(ctx)
	if err != nil {
		return n, err
	}
	defer func() { err = errors.Join(err, snapshot.Close()) }()
	v := &verifier{Snapshot: snapshot, Audit: audit}
	count := func(ctx context.Context) error {
		return sqlite.Get(ctx, v, `
			SELECT (SELECT count(*) FROM submissions), (SELECT count(*) FROM judgements), (SELECT count(*) FROM files WHERE length(hash) != 16),
				(SELECT count(*) FROM cases), (SELECT count(*) FROM boards), (SELECT count(*) FROM games),
				(SELECT count(*) FROM submissions) + (SELECT count(*) FROM files WHERE length(hash) != 16) + (SELECT count(*) FROM results)`,
			nil, &n.Submissions, &n.Judgements, &n.Files, &n.Cases, &n.Boards, &n.Games, &v.total)
	}
	for _, check := range []struct {
		what string
		run  func(context.Context) error
	}{
		{"the file", v.integrity}, {"the tables", count}, {"the links between tables", v.links},
		{"the uploaded files", v.files}, {"the boards", v.boards}, {"the results", v.results},
		{"the saved games", v.games}, {"the searches", v.findings},
		{"the totals and the search index", v.listings},
	} {
		err := check.run(ctx)
		if ctx.Err() != nil {
			return n, ctx.Err()
		}
		if sqlite.IsDiskError(err) {
			return n, err
		}
		if err != nil {
			v.faultf("%s could not be checked to the end: %v", check.what, err)
		}
	}
	return n, nil
}

func (v *verifier) faultf(format string, args ...any) { v.Fault(fmt.Sprintf(format, args...)) }

// step counts one piece of work, and stops the walk if it was cancelled.
func (v *verifier) step(ctx context.Context) error {
	v.done++
	v.Progress(v.done, v.total)
	return ctx.Err()
}

// report takes each row of a query for a fault, in words.
func (v *verifier) report(ctx context.Context, query string) error {
	var fault string
	return sqlite.ForEach(ctx, v, query, nil, []any{&fault}, func() error {
		v.Fault(strings.ReplaceAll(fault, "\n", " "))
		return nil
	})
}

func (v *verifier) integrity(ctx context.Context) error {
	return v.report(ctx, `SELECT 'SQLite finds damage: ' || integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'`)
}

// linkFaults each find the rows that disagree with another table.
var linkFaults = []string{
	`SELECT format('saved game %d is shorter than the bound that search %d proved', g.id, a.id)
	FROM analyses a JOIN games g USING (board_id) WHERE a.state = 'done' AND g.length < a.finding ->> 'lower_bound'`,

	`SELECT format('a row of %s names a row of %s that is missing', "table", parent) FROM pragma_foreign_key_check`,

	`SELECT format('submission %d has lost its input', id) FROM submissions WHERE input_id NOT IN (SELECT id FROM files)`,

	`SELECT format('submission %d has lost its program''s output', id) FROM submissions
	WHERE answer_id > 0 AND answer_id NOT IN (SELECT id FROM files)`,

	`SELECT format('submission %d does not show its newest judgement', id) FROM submissions s
	WHERE (result_id, answer) IS NOT (SELECT result_id, answer FROM judgements WHERE submission_id = s.id ORDER BY number DESC LIMIT 1)`,

	`SELECT format('submission %d has lost a judgement', submission_id) FROM judgements
	GROUP BY submission_id HAVING count(*) != max(number)`,

	`SELECT format('judgement %d of submission %d has lost its result', number, submission_id) FROM judgements
	WHERE result_id NOT IN (SELECT id FROM results)`,

	`SELECT DISTINCT format('submission %d is missing, though it has judgements', submission_id) FROM judgements
	WHERE submission_id NOT IN (SELECT id FROM submissions)`,

	`SELECT format('file %d belongs to no submission', id) FROM files f
	WHERE length(hash) != 16 AND NOT EXISTS (SELECT 1 FROM submissions WHERE input_id = f.id)
	AND NOT EXISTS (SELECT 1 FROM submissions WHERE answer_id = f.id AND answer_id > 0)`,

	`SELECT format('result %d belongs to no judgement', id) FROM results r
	WHERE length(digest) != 16 AND NOT EXISTS (SELECT 1 FROM judgements WHERE result_id = r.id)`,

	`SELECT DISTINCT format('result %d is missing, though it has cases', result_id) FROM cases
	WHERE result_id NOT IN (SELECT id FROM results)`,

	`SELECT format('board %d counts %d uses, and has %d', id, uses, times) FROM boards
	LEFT JOIN (SELECT board_id, count(*) AS times FROM cases GROUP BY board_id) ON board_id = id
	WHERE uses IS NOT times`,

	`SELECT format('saved game %d disagrees with its moves or its board', g.id) FROM games g JOIN boards b ON b.id = g.board_id
	WHERE g.length != length(g.moves) OR g.problem != b.problem`,
}

func (v *verifier) links(ctx context.Context) error {
	for _, query := range linkFaults {
		if err := v.report(ctx, query); err != nil {
			return err
		}
	}
	return nil
}
