package submissiondb

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
)

// A Result is what a solver made of a whole input.
type Result struct {
	ID        int64 // equal results have equal ids
	Version   int   // the solver's
	Verdict   puzzle.Verdict
	CaseCount int
	Summary   string
	Notes     []string
	Error     *puzzle.InputError // set when the input is malformed
	Blank     bool               // every case is; see [Case]
}

// resultColumns are those of results, as r, that a [resultRow] scans.
const resultColumns = `r.id, r.version, r.verdict, r.case_count, r.summary, r.notes, r.error, r.blank`

type resultRow struct {
	Result
	verdict, notes, fault string
	blank                 int64
}

func (r *resultRow) fields() []any {
	return []any{&r.ID, &r.Version, &r.verdict, &r.CaseCount, &r.Summary, &r.notes, &r.fault, &r.blank}
}

func (r *resultRow) result() (Result, error) {
	r.Verdict, r.Notes, r.Error = puzzle.Verdict(r.verdict), split(r.notes, "\n"), nil
	r.Blank = r.blank != 0
	if r.fault == "" {
		return r.Result, nil
	}
	err := json.Unmarshal([]byte(r.fault), &r.Error)
	return r.Result, err
}

func split(text, separator string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(text, separator)
}

// A preparedJudgement has all that can be worked out before the write.
type preparedJudgement struct {
	Judgement
	problem      string
	notes, fault string
	digest       []byte
	boardHashes  [][sha256.Size]byte
	tallies      tallies
	stagedID     int64 // of its row, if it is staged
}

func prepare(problem string, judgement Judgement) (*preparedJudgement, error) {
	var fault []byte
	if judgement.Error != nil {
		var err error
		if fault, err = json.Marshal(judgement.Error); err != nil {
			return nil, err
		}
	}
	return prepareWith(problem, judgement, strings.Join(judgement.Notes, "\n"), string(fault)), nil
}

// prepareWith takes the notes and the error as they are stored.
func prepareWith(problem string, judgement Judgement, notes, fault string) *preparedJudgement {
	s := &preparedJudgement{
		Judgement: judgement, problem: problem, notes: notes, fault: fault,
		boardHashes: make([][sha256.Size]byte, len(judgement.Cases)), tallies: talliesOf(judgement.Cases),
	}
	s.CaseCount = len(s.Cases)
	s.Blank = len(s.Cases) > 0 && !slices.ContainsFunc(s.Cases, func(c Case) bool { return !c.Blank })

	digest := sha256.New()
	record := appendFields(nil, []int{s.Version}, problem, string(s.Verdict), s.Summary, s.notes, s.fault)
	digest.Write(record)
	for i, c := range s.Cases {
		s.boardHashes[i] = boarddb.Hash(problem, c.Text)
		moves := -1
		if c.Trace != nil {
			moves = len(c.Trace)
		}
		record = appendFields(append(record[:0], s.boardHashes[i][:]...), []int{c.Width, c.Height, moves},
			string(c.Verdict), c.Summary, c.Output, string(c.Trace), strings.Join(c.Faults, " "))
		digest.Write(record)
	}
	s.digest = digest.Sum(nil)
	return s
}

// appendFields encodes values so that different ones never give the same bytes.
func appendFields(record []byte, numbers []int, texts ...string) []byte {
	for _, n := range numbers {
		record = binary.AppendVarint(record, int64(n))
	}
	for _, text := range texts {
		record = append(binary.AppendUvarint(record, uint64(len(text))), text...)
	}
	return record
}

// putResult returns the stored result, and adds it with its cases if new.
func (t *tx) putResult(s *preparedJudgement) (Result, error) {
	result := s.Result
	err := t.Get(`SELECT id FROM results WHERE digest = ?`, []any{s.digest}, &result.ID)
	if !errors.Is(err, errs.ErrNotFound) {
		return result, err
	}
	if s.stagedID != 0 {
		if n, err := t.Update(`UPDATE results SET digest = ? WHERE id = ?`, s.digest, s.stagedID); n > 0 || err != nil {
			result.ID = s.stagedID
			return result, err
		}
	}
	if result.ID, err = t.insertResult(s.digest, s); err != nil {
		return result, err
	}
	return result, t.putCases(result.ID, s, 0, len(s.Cases))
}

func (t *tx) insertResult(digest []byte, s *preparedJudgement) (int64, error) {
	tallies, err := json.Marshal(s.tallies)
	if err != nil {
		return 0, err
	}
	return t.Insert(`
		INSERT INTO results (digest, version, verdict, case_count, summary, notes, error, tallies, blank)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		digest, s.Version, string(s.Verdict), s.CaseCount, s.Summary, s.notes, s.fault, string(tallies), s.Blank)
}

// putCases writes s.Cases[first:end], with their boards.
func (t *tx) putCases(resultID int64, s *preparedJudgement, first, end int) (err error) {
	for i := first; err == nil && i < end; i++ {
		c := s.Cases[i]
		c.Number = i + 1
		if c.BoardID, err = t.useBoard(s.boardHashes[i][:], s.problem, c.Text); err == nil {
			err = t.putCase(resultID, c)
		}
	}
	return err
}
