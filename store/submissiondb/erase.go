package submissiondb

import (
	"context"
	"errors"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Erase removes a submission for good, with the files, results and boards that
// no other submission shares. A board takes its games and searches with it.
func (db *Queries) Erase(ctx context.Context, id int64) error {
	err := db.write(ctx, func(t *tx) error {
		s, err := t.submission(id)
		if err != nil {
			return err
		}
		t.MarkErased()
		results, err := sqlite.All(context.Background(), t, sqlite.Column[int64], `SELECT DISTINCT result_id FROM judgements WHERE submission_id = ?`, id)
		err = errors.Join(err, t.unlist(s),
			t.Exec(`DELETE FROM judgements WHERE submission_id = ?`, id),
			t.Exec(`DELETE FROM submissions WHERE id = ?`, id),
			t.dropFile(s.InputID), t.dropFile(s.AnswerID))
		for _, result := range results {
			err = errors.Join(err, t.dropResult(result))
		}
		return err
	})
	if err != nil {
		return err
	}
	// The index only marks a row as deleted. Rewriting it drops the row's words.
	return db.write(context.WithoutCancel(ctx), func(t *tx) error {
		t.MarkErased()
		return t.Exec(`INSERT INTO search (search) VALUES ('optimize')`)
	})
}

func (t *tx) dropFile(id int64) error {
	return t.Exec(`
		DELETE FROM files WHERE id = ?1
		AND NOT EXISTS (SELECT 1 FROM submissions WHERE input_id = ?1)
		AND NOT EXISTS (SELECT 1 FROM submissions WHERE answer_id = ?1 AND answer_id > 0)`, id)
}

func (t *tx) dropResult(id int64) error {
	var shared bool
	if err := t.Get(`SELECT EXISTS (SELECT 1 FROM judgements WHERE result_id = ?)`, []any{id}, &shared); err != nil || shared {
		return err
	}
	return errors.Join(
		t.Exec(`
			UPDATE boards SET uses = uses - used.times
			FROM (SELECT board_id, count(*) AS times FROM cases WHERE result_id = ? GROUP BY board_id) AS used
			WHERE boards.id = used.board_id`, id),
		t.Exec(`DELETE FROM boards WHERE uses = 0 AND id IN (SELECT board_id FROM cases WHERE result_id = ?)`, id),
		t.Exec(`DELETE FROM cases WHERE result_id = ?`, id),
		t.Exec(`DELETE FROM results WHERE id = ?`, id))
}

// Losses count what [Queries.Erase] would take with a submission.
type Losses struct{ Runs, Games, Searches int }

// Losses counts a submission's runs, and the games and finished searches on its
// boards that no other submission has.
func (db *Queries) Losses(ctx context.Context, id int64) (l Losses, err error) {
	const onOwnBoards = ` AS work ON work.board_id = own.board_id WHERE NOT EXISTS (
		SELECT 1 FROM cases c CROSS JOIN judgements j ON j.result_id = c.result_id WHERE c.board_id = work.board_id AND j.submission_id != ?1)`
	err = db.file.Get(ctx, `
		WITH own AS (SELECT DISTINCT board_id FROM judgements CROSS JOIN cases USING (result_id) WHERE submission_id = ?1)
		SELECT (SELECT count(*) FROM runs WHERE submission_id = ?1),
			(SELECT count(*) FROM own CROSS JOIN games`+onOwnBoards+`),
			(SELECT count(*) FROM own CROSS JOIN analyses`+onOwnBoards+` AND work.state = 'done')
		-- scans: one submission's boards`, []any{id}, &l.Runs, &l.Games, &l.Searches)
	return l, err
}
