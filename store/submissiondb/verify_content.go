package submissiondb

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

func (v *verifier) files(ctx context.Context) error {
	buffer := make([]byte, 32<<10)
	var id, stored int64
	return sqlite.ForEach(ctx, v, `SELECT id, (SELECT coalesce(sum(length(data)), 0) FROM chunks WHERE file_id = files.id) FROM files WHERE length(hash) != 16`, nil,
		[]any{&id, &stored}, func() error {
			file, err := openFile(ctx, v, id)
			if err != nil {
				return err
			}
			hash := sha256.New()
			if _, err := io.CopyBuffer(hash, file, buffer); err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
				return err
			}
			if stored != file.Size || !bytes.Equal(hash.Sum(nil), file.Hash) {
				var first int64
				err = sqlite.Get(ctx, v, `SELECT coalesce(min(id), 0) FROM submissions WHERE input_id = ?1 OR answer_id = ?1`, []any{id}, &first)
				v.faultf("submission %d: file %d is not as it was uploaded", first, id)
			}
			return errors.Join(err, v.step(ctx))
		})
}

func (v *verifier) boards(ctx context.Context) error {
	var b boarddb.Board
	var hash []byte
	return sqlite.ForEach(ctx, v, `SELECT id, hash, problem, text FROM boards`, nil, []any{&b.ID, &hash, &b.Problem, &b.Text}, func() error {
		if want := boarddb.Hash(b.Problem, b.Text); !bytes.Equal(hash, want[:]) {
			v.faultf("board %d does not match its hash", b.ID)
		}
		return ctx.Err()
	})
}

// results hashes each result again from what is stored, and has its cases checked.
func (v *verifier) results(ctx context.Context) error {
	var (
		r               resultRow
		id              int64
		problem         string
		digest, tallies []byte
	)
	return sqlite.ForEach(ctx, v, `
		SELECT s.id, s.problem, r.digest, r.tallies, `+resultColumns+` FROM results r
		JOIN submissions s ON s.id = (SELECT min(submission_id) FROM judgements WHERE result_id = r.id)`, nil,
		append([]any{&id, &problem, &digest, &tallies}, r.fields()...), func() error {
			cases, err := readCases(ctx, v, CaseQuery{Result: r.ID, Limit: -1, WithText: true})
			if err != nil {
				return err
			}
			for _, c := range cases {
				if err := v.Case(problem, r.Version, c); err != nil {
					v.faultf("submission %d, case %d: %v", id, c.Number, err)
				}
			}
			r.Verdict = puzzle.Verdict(r.verdict)
			prepared := prepareWith(problem, Judgement{Result: r.Result, Cases: cases}, r.notes, r.fault)
			counted, err := json.Marshal(prepared.tallies)
			if !bytes.Equal(prepared.digest, digest) || !bytes.Equal(counted, tallies) || len(cases) != r.CaseCount || prepared.Blank != (r.blank != 0) {
				v.faultf("submission %d: result %d is not as it was judged", id, r.ID)
			}
			return errors.Join(err, v.step(ctx))
		})
}

func (v *verifier) games(ctx context.Context) error {
	var (
		id    int64
		moves []byte
		b     boarddb.Board
	)
	return sqlite.ForEach(ctx, v, `SELECT g.id, g.moves, b.id, b.problem, b.text FROM games g JOIN boards b ON b.id = g.board_id`, nil,
		[]any{&id, &moves, &b.ID, &b.Problem, &b.Text}, func() error {
			if err := v.Game(b, moves); err != nil {
				v.faultf("saved game %d: %v", id, err)
			}
			return ctx.Err()
		})
}

func (v *verifier) findings(ctx context.Context) error {
	var (
		id         int64
		game, text []byte
		b          boarddb.Board
	)
	return sqlite.ForEach(ctx, v, `
		SELECT a.id, a.game, a.finding, b.id, b.problem, b.text
		FROM analyses a JOIN boards b ON b.id = a.board_id WHERE a.state = 'done'`, nil,
		[]any{&id, &game, &text, &b.ID, &b.Problem, &b.Text}, func() error {
			var f puzzle.Finding
			err := json.Unmarshal(text, &f)
			if err == nil {
				err = v.Finding(b, game, f)
			}
			if err != nil {
				v.faultf("search %d, of board %d: %v", id, b.ID, err)
			}
			return ctx.Err()
		})
}
