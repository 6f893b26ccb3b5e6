package submissiondb

import (
	"context"
	"database/sql"
	"errors"
	"iter"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Case is one judged case of a [Result].
type Case struct {
	Number  int // from 1
	BoardID int64
	Text    string // the board; see [CaseQuery]
	puzzle.Judgement
	Best Best
	// Blank marks a puzzle with nothing drawn. The contest calls it invalid, but
	// no one has failed.
	Blank bool
}

// Best is what a finished search says of a board, in brief.
type Best struct {
	Searched  bool
	Moves     int // the length of the best game found; -1 if the board is no game
	Proved    bool
	Solutions puzzle.Multiplicity
}

// A CaseQuery picks a run of a result's cases.
type CaseQuery struct {
	Result   int64
	After    int // the number of the case before the first
	Limit    int
	WithText bool
}

// Cases returns cases in order.
func (db *Queries) Cases(ctx context.Context, q CaseQuery) ([]Case, error) {
	return readCases(ctx, db.file, q)
}

func readCases(ctx context.Context, from sqlite.Querier, q CaseQuery) ([]Case, error) {
	return sqlite.All(ctx, from, scanCase, `
		SELECT c.number, c.board_id, c.verdict, c.summary, c.output, c.width, c.height,
			c.trace, length(c.trace), c.faults, c.blank, a.best_moves, a.proved, a.solutions,
			CASE WHEN ? THEN coalesce((SELECT text FROM boards WHERE id = c.board_id), '') ELSE '' END
		FROM cases c
		LEFT JOIN analyses a ON a.board_id = c.board_id AND a.game = x'' AND a.state = 'done'
		WHERE c.result_id = ? AND c.number > ? ORDER BY c.number LIMIT ?`,
		q.WithText, q.Result, q.After, q.Limit)
}

func scanCase(rows *sql.Rows) (Case, error) {
	var (
		c                   Case
		verdict, faults     string
		moves, best, proved sql.NullInt64
		blank               int64
		solutions           sql.NullString
	)
	err := rows.Scan(&c.Number, &c.BoardID, &verdict, &c.Summary, &c.Output, &c.Width, &c.Height,
		&c.Trace, &moves, &faults, &blank, &best, &proved, &solutions, &c.Text)
	c.Verdict, c.Faults, c.Blank = puzzle.Verdict(verdict), split(faults, " "), blank != 0
	if moves.Valid && c.Trace == nil {
		c.Trace = []byte{} // a game of no moves
	}
	c.Best = Best{Searched: proved.Valid, Moves: -1, Proved: proved.Int64 != 0, Solutions: puzzle.Multiplicity(solutions.String)}
	if best.Valid {
		c.Best.Moves = int(best.Int64)
	}
	return c, err
}

func (t *tx) putCase(resultID int64, c Case) error {
	return t.Exec(`
		INSERT INTO cases (result_id, number, board_id, verdict, summary, output, width, height, trace, faults, blank)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, CASE WHEN ? THEN coalesce(?, x'') END, ?, ?)`,
		resultID, c.Number, c.BoardID, string(c.Verdict), c.Summary, c.Output, c.Width, c.Height,
		c.Trace != nil, c.Trace, strings.Join(c.Faults, " "), c.Blank)
}

// useBoard counts one more use of a board, and adds it if new.
func (t *tx) useBoard(hash []byte, problem, text string) (id int64, err error) {
	id, err = t.Insert(`INSERT INTO boards (hash, uses, problem, text) VALUES (?, 1, ?, ?) ON CONFLICT DO NOTHING`,
		hash, problem, text)
	if id != 0 || err != nil {
		return id, err
	}
	err = t.Get(`SELECT id FROM boards WHERE hash = ?`, []any{hash}, &id)
	return id, errors.Join(err, t.Exec(`UPDATE boards SET uses = uses + 1 WHERE id = ?`, id))
}

// BoardBytes returns the length of the boards of a result's first cases, as text.
func (db *Queries) BoardBytes(ctx context.Context, resultID int64, cases int) (int64, error) {
	return sqlite.Value[int64](ctx, db.file, `
		SELECT coalesce(sum(octet_length(b.text)), 0) FROM cases c JOIN boards b ON b.id = c.board_id
		WHERE c.result_id = ? AND c.number <= ?`, resultID, cases)
}

// CasesPerRead is how many cases a long walk reads at a time.
const CasesPerRead = 256

// casesPerRead takes fewer cases with their boards, each of which may have 66 KB.
func casesPerRead(withText bool) int {
	if withText {
		return CasesPerRead / 8
	}
	return CasesPerRead
}

// CasesAfter returns the next cases of a result that is being walked.
func (db *Queries) CasesAfter(ctx context.Context, result Result, after int, withText bool) ([]Case, error) {
	cases, err := db.Cases(ctx, CaseQuery{Result: result.ID, After: after, Limit: casesPerRead(withText), WithText: withText})
	if err == nil && len(cases) < min(casesPerRead(withText), result.CaseCount-after) {
		err = errs.Errorf(errs.NotFound, "the submission was erased while it was being read")
	}
	return cases, err
}

// EachCase walks all the cases of a result.
func (db *Queries) EachCase(ctx context.Context, result Result, withText bool) iter.Seq2[Case, error] {
	return func(yield func(Case, error) bool) {
		for after := 0; after < result.CaseCount; after += casesPerRead(withText) {
			cases, err := db.CasesAfter(ctx, result, after, withText)
			if err != nil {
				yield(Case{}, err)
				return
			}
			for _, c := range cases {
				if !yield(c, nil) {
					return
				}
			}
		}
	}
}
