package submissiondb

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/formdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// ErrKeyReused reports a request key that came before with another upload.
var ErrKeyReused = errs.Errorf(errs.Conflict, "the key was used for another upload")

// An Entry is a submission to be stored.
type Entry struct {
	// Submission gives the fields that a person chooses. CreatedAt is zero
	// except for a submission from another archive.
	Submission
	Input      []byte
	AnswerFile []byte // a program's output; nil for none
	// Judgements holds at least one, oldest first.
	Judgements []Judgement

	// An entry with the UID or the RequestKey of an earlier one is that one.
	// Both may be nil.
	UID, RequestKey []byte
}

// Add stores a submission, whole or not at all, and returns once it is on the
// disk. If it was there already, Add returns it and false.
func (db *Queries) Add(ctx context.Context, e Entry) (s Submission, added bool, err error) {
	if len(e.Judgements) == 0 {
		return s, false, errors.New("a submission needs a judgement")
	}
	a := addition{Entry: e, input: contentOf(e.Input), answer: contentOf(e.AnswerFile)}
	for _, judgement := range e.Judgements {
		prepared, err := prepare(e.Problem, judgement)
		if err != nil {
			return s, false, err
		}
		a.prepared = append(a.prepared, prepared)
	}
	discard, err := db.stage(ctx, []*content{&a.input, &a.answer}, a.prepared)
	defer discard()
	if err != nil {
		return s, false, err
	}
	err = db.write(ctx, func(t *tx) (err error) {
		s, err = t.duplicate(&a)
		if added = errors.Is(err, errs.ErrNotFound); !added {
			return err
		}
		id, repeated, err := formdb.Once(ctx, t.Tx, "submissions", func() (_ int64, err error) {
			s, err = t.add(&a)
			return s.ID, err
		})
		if added = !repeated; repeated {
			s, err = t.submission(id)
		}
		return err
	})
	return s, added && err == nil, err
}

type addition struct {
	Entry
	input, answer content
	prepared      []*preparedJudgement
}

// duplicate finds the submission that an entry repeats.
func (t *tx) duplicate(a *addition) (Submission, error) {
	ctx := context.Background()
	switch {
	case a.UID != nil:
		return sqlite.One(ctx, t, scanSubmission, selectSubmission+`WHERE s.uid = ?`, a.UID)
	case a.RequestKey == nil:
		return Submission{}, errs.ErrNotFound
	}
	s, err := sqlite.One(ctx, t, scanSubmission, selectSubmission+`WHERE s.request_key = ?`, a.RequestKey)
	if err != nil {
		return s, err
	}
	var same bool
	err = t.Get(`
		SELECT ?2 = (SELECT hash FROM files WHERE id = input_id) AND ?3 = coalesce((SELECT hash FROM files WHERE id = answer_id), ?3)
			AND ?4 = coalesce(request_tags, ?4)
		FROM submissions WHERE id = ?1`,
		[]any{s.ID, a.input.hash[:], a.answer.hash[:], requestTags(a.Tags)}, &same)
	same = same && s.Problem == a.Problem && s.Name == a.Name && s.Submitter == a.Submitter && s.Note == a.Note &&
		s.Strict == a.Strict && s.Format == a.Format && (s.AnswerID == 0) == (a.AnswerFile == nil)
	if err == nil && !same {
		err = ErrKeyReused
	}
	return s, err
}

func requestTags(tags []string) string {
	return strings.Join(slices.Sorted(slices.Values(tags)), ",")
}

func (t *tx) add(a *addition) (s Submission, err error) {
	s = a.Submission
	if s.InputID, err = t.putFile(a.input); err != nil {
		return s, err
	}
	if s.AnswerID = 0; a.AnswerFile != nil {
		if s.AnswerID, err = t.putFile(a.answer); err != nil {
			return s, err
		}
	}
	results := make([]int64, len(a.prepared))
	for i, judgement := range a.prepared {
		if s.Result, err = t.putResult(judgement); err != nil {
			return s, err
		}
		results[i], s.Answer = s.Result.ID, judgement.Answer
	}
	if err := t.putSubmission(&s, a.UID, a.RequestKey); err != nil {
		return s, err
	}
	for i, judgement := range a.Judgements {
		if judgement.CreatedAt.IsZero() {
			judgement.CreatedAt = s.CreatedAt
		}
		if err := t.putJudgement(s.ID, i+1, judgement.CreatedAt.UnixMicro(), results[i], judgement.Answer); err != nil {
			return s, err
		}
	}
	t.list(s, a.prepared[len(a.prepared)-1].tallies)
	return s, nil
}

// putSubmission inserts the row at the first free microsecond, and fills in the
// id and the time.
func (t *tx) putSubmission(s *Submission, uid, requestKey []byte) (err error) {
	at := s.CreatedAt.UnixMicro()
	if s.CreatedAt.IsZero() {
		at = t.Stamp()
	}
	if uid == nil {
		// The time comes first, so that the index grows at its end.
		uid = binary.BigEndian.AppendUint64(make([]byte, 0, 16), uint64(at))[:16]
		rand.Read(uid[8:])
	}
	var key, keyTags any // NULL, which an empty slice would not be
	if requestKey != nil {
		key, keyTags = requestKey, requestTags(s.Tags)
	}
	for s.ID = 0; s.ID == 0 && err == nil; at++ {
		s.CreatedAt = sqlite.Time(at)
		s.ID, err = t.Insert(`
			INSERT INTO submissions (created_at, uid, request_key, request_tags, problem, name, submitter, owner_id, note,
				strict, format, input_id, answer_id, tags, hidden, result_id, answer)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (created_at) DO NOTHING`,
			at, uid, key, keyTags, s.Problem, s.Name, s.Submitter, s.OwnerID, s.Note,
			s.Strict, s.Format, s.InputID, s.AnswerID, strings.Join(s.Tags, ","), s.Hidden, s.Result.ID, string(s.Answer))
	}
	return err
}
