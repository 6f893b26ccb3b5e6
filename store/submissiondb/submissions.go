package submissiondb

import (
	"context"
	"database/sql"
	"time"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// An Answer is how a program's output fared. It is empty when none was given.
type Answer string

// The answers.
const (
	Accepted    Answer = "accepted"
	WrongAnswer Answer = "wrong-answer"
)

// A Submission is one uploaded input, with its labels and its newest judgement.
type Submission struct {
	ID        int64
	CreatedAt time.Time
	Problem   string
	Name      string
	Submitter string
	OwnerID   int64 // the account that uploaded it, or 0
	Note      string
	Strict    bool
	Format    string // as the submitter named it; empty if it was detected
	InputID   int64
	AnswerID  int64 // the file of a program's output, or 0

	Tags   []string
	Hidden bool

	Result Result
	Answer Answer
}

// submissionColumns are those of submissions, as s, joined to results, as r.
const submissionColumns = `s.id, s.created_at, s.problem, s.name, s.submitter, s.owner_id, s.note,
	s.strict, s.format, s.input_id, s.answer_id, s.tags, s.hidden, s.answer, ` + resultColumns

const selectSubmission = `SELECT ` + submissionColumns + ` FROM submissions s JOIN results r ON r.id = s.result_id `

// A submissionRow scans submissionColumns. One serves all the rows of a query.
type submissionRow struct {
	s              Submission
	r              resultRow
	at             int64
	strict, hidden int64
	tags, answer   string
	fields         []any
}

func newSubmissionRow() *submissionRow {
	row := &submissionRow{}
	s := &row.s
	row.fields = append([]any{&s.ID, &row.at, &s.Problem, &s.Name, &s.Submitter, &s.OwnerID, &s.Note,
		&row.strict, &s.Format, &s.InputID, &s.AnswerID, &row.tags, &row.hidden, &row.answer}, row.r.fields()...)
	return row
}

func (row *submissionRow) scan(rows *sql.Rows) (s Submission, err error) {
	if err := rows.Scan(row.fields...); err != nil {
		return s, err
	}
	s = row.s
	s.CreatedAt, s.Tags, s.Answer = sqlite.Time(row.at), split(row.tags, ","), Answer(row.answer)
	s.Strict, s.Hidden = row.strict != 0, row.hidden != 0
	s.Result, err = row.r.result()
	return s, err
}

func scanSubmission(rows *sql.Rows) (Submission, error) { return newSubmissionRow().scan(rows) }

// readSubmissions is [sqlite.All] for the pages of the history, with less to allocate.
func readSubmissions(ctx context.Context, q sqlite.Querier, limit int, query string, args []any) ([]Submission, error) {
	page, row := make([]Submission, 0, min(limit, 64)), newSubmissionRow()
	err := q.Each(ctx, query, args, func(rows *sql.Rows) error {
		s, err := row.scan(rows)
		page = append(page, s)
		return err
	})
	return page, err
}

// Submission returns a submission, hidden or not.
func (db *Queries) Submission(ctx context.Context, id int64) (Submission, error) {
	return sqlite.One(ctx, db.file, scanSubmission, selectSubmission+`WHERE s.id = ?`, id)
}

func (t *tx) submission(id int64) (Submission, error) {
	return sqlite.One(context.Background(), t, scanSubmission, selectSubmission+`WHERE s.id = ?`, id)
}

// Earlier returns the first submission in view that came before s with the same
// input, or [errs.ErrNotFound].
func (db *Queries) Earlier(ctx context.Context, s Submission) (Submission, error) {
	return sqlite.One(ctx, db.file, scanSubmission, selectSubmission+`
		WHERE s.input_id = ? AND s.problem = ? AND s.hidden = 0 AND s.created_at < ?
		ORDER BY s.created_at LIMIT 1`, s.InputID, s.Problem, s.CreatedAt.UnixMicro())
}

// UID returns what identifies a submission in every archive that holds it.
func (db *Queries) UID(ctx context.Context, id int64) ([]byte, error) {
	return sqlite.Value[[]byte](ctx, db.file, `SELECT uid FROM submissions WHERE id = ?`, id)
}

// LastID returns the highest id that a submission has had. It reads no page of the
// submissions themselves, which may be damaged.
func (db *Queries) LastID(ctx context.Context) (int64, error) {
	return sqlite.Value[int64](ctx, db.file, `SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'submissions' -- scans: a row a table`)
}

// WithBoards returns a submission in view whose cases are these, in their order: the
// first that has runs, or else the first.
func (db *Queries) WithBoards(ctx context.Context, problem string, cases []puzzle.Case) (Submission, error) {
	var hashes []byte
	for _, c := range cases {
		hash := boarddb.Hash(problem, c.String())
		hashes = append(hashes, hash[:]...)
	}
	return sqlite.One(ctx, db.file, scanSubmission, selectSubmission+`
		WHERE s.id IN (
			SELECT j.submission_id FROM boards b CROSS JOIN cases c ON c.board_id = b.id AND c.number = 1
			CROSS JOIN judgements j ON j.result_id = c.result_id WHERE b.hash = substr(?1, 1, 32))
		AND NOT s.hidden AND r.case_count = ?2 AND NOT EXISTS (
			SELECT 1 FROM cases c CROSS JOIN boards b ON b.id = c.board_id
			WHERE c.result_id = r.id AND b.hash != substr(?1, 32 * c.number - 31, 32))
		ORDER BY EXISTS (SELECT 1 FROM runs WHERE submission_id = s.id) DESC, s.created_at LIMIT 1
		-- scans: it sorts the submissions that have these boards`, hashes, len(cases))
}
