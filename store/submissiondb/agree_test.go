package submissiondb

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/testing/property"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// TestStoreAgreesWithModel makes the same random changes to a file and to a
// plain list, and asks both the same questions.
func TestStoreAgreesWithModel(t *testing.T) {
	t.Parallel()
	empty := filepath.Join(t.TempDir(), "empty.db")
	check(t, openAt(t, empty).file.Close())
	image, err := os.ReadFile(empty)
	check(t, err)

	property.Check(t, func(r *rapid.T) {
		path := filepath.Join(t.TempDir(), "archive.db")
		check(r, os.WriteFile(path, image, 0o600))
		m := &machine{now: epoch}
		m.db, err = open(r.Context(), path, sqlite.Options{Now: func() time.Time { return m.now }})
		check(r, err)
		defer m.db.file.Close()
		r.Repeat(map[string]func(*rapid.T){
			"add": m.add, "add more": m.add, "add again": m.add, "hide": m.hide, "tag": m.tag, "erase": m.erase, "rejudge": m.rejudge,
			"set the clock": func(t *rapid.T) { m.now = drawTime(t) },
			"":              m.compareList,
		})
		for range 20 {
			m.compareList(r)
		}
		m.compareSubmissions(r)
		m.compareTotals(r)
	})
}

type machine struct {
	model
	db  *Queries
	now time.Time
}

// drawID returns an id that is mostly there, with the error that a change to it
// must give.
func (m *machine) drawID(t *rapid.T) (int64, error) {
	if len(m.kept) == 0 || seldom(t, true) {
		return 9999, errs.ErrNotFound
	}
	return m.kept[rapid.IntRange(0, len(m.kept)-1).Draw(t, "index")].ID, nil
}

// done checks a change's error, and reports whether the change was made.
func done(t *rapid.T, got, want error) bool {
	if t.Helper(); !errors.Is(got, want) {
		t.Fatalf("error %v, want %v", got, want)
	}
	return want == nil
}

func (m *machine) add(t *rapid.T) {
	e := drawEntry(t)
	first := slices.IndexFunc(m.kept, func(k *kept) bool { return k.key != nil && slices.Equal(k.key, e.RequestKey) })
	if first >= 0 {
		k := m.kept[first]
		if pick(t, true, false) { // a retry, or nearly
			e.Problem, e.Name, e.Input, e.AnswerFile = k.Problem, k.Name, k.input, pick(t, k.given, e.AnswerFile)
			e.Submitter, e.Note, e.Format = pick(t, k.Submitter, k.Submitter, e.Submitter), pick(t, k.Note, k.Note, e.Note), pick(t, k.Format, e.Format)
			e.Strict, e.Tags = pick(t, k.Strict, e.Strict), pick(t, k.tags, k.tags, e.Tags)
		}
		var want error
		if e.Submitter != k.Submitter || e.Note != k.Note || e.Strict != k.Strict || e.Format != k.Format ||
			!slices.Equal(slices.Sorted(slices.Values(e.Tags)), slices.Sorted(slices.Values(k.tags))) ||
			!reflect.DeepEqual([]any{e.Problem, e.Name, e.Input, e.AnswerFile}, []any{k.Problem, k.Name, k.input, k.given}) {
			want = ErrKeyReused
		}
		s, added, err := m.db.Add(t.Context(), e)
		if equal(t, "added", added, false); done(t, err, want) {
			equal(t, "the retry's id", s.ID, k.ID)
		}
		return
	}
	s, added, err := m.db.Add(t.Context(), e)
	check(t, err)
	stored, err := m.db.Submission(t.Context(), s.ID)
	check(t, err)
	equal(t, "the receipt", []any{s, added}, []any{stored, true})
	asked := e.CreatedAt
	if asked.IsZero() {
		asked = m.now
	}
	if late := s.CreatedAt.Sub(asked); late < 0 || late > time.Millisecond {
		t.Fatalf("created at %v, want just after %v", s.CreatedAt, asked)
	}
	k := &kept{Submission: e.Submission, input: e.Input, given: e.AnswerFile, key: e.RequestKey, tags: e.Tags}
	k.ID, k.CreatedAt = s.ID, s.CreatedAt
	k.judgements = slices.Clone(e.Judgements)
	m.kept = append(m.kept, k)
}

func (m *machine) hide(t *rapid.T) {
	a, errA := m.drawID(t)
	b, errB := m.drawID(t)
	if errA == nil {
		errA = errB
	}
	if hidden := pick(t, true, false); done(t, m.db.SetHidden(t.Context(), []int64{a, b}, hidden), errA) {
		m.find(a).Hidden, m.find(b).Hidden = hidden, hidden
	}
}

func (m *machine) tag(t *rapid.T) {
	id, want := m.drawID(t)
	if tags := drawTags(t); done(t, m.db.SetTags(t.Context(), id, tags), want) {
		m.find(id).Tags = tags
	}
}

func (m *machine) erase(t *rapid.T) {
	if id, want := m.drawID(t); done(t, m.db.Erase(t.Context(), id), want) {
		m.kept = slices.DeleteFunc(m.kept, func(k *kept) bool { return k.ID == id })
	}
}

func (m *machine) rejudge(t *rapid.T) {
	id, want := m.drawID(t)
	s, judgement := Submission{ID: id}, drawJudgement(t)
	if want == nil {
		s = m.find(id).Submission
	}
	if done(t, m.db.AppendJudgement(t.Context(), s, judgement), want) {
		m.find(id).judgements = append(m.find(id).judgements, judgement)
	}
}

func (m *machine) compareList(t *rapid.T) {
	f := drawFilter(t)
	equal(t, "the list", listIDs(t, m.db, f, pick(t, 1, 2, 50)), m.list(f))
}

func (m *machine) compareSubmissions(t *rapid.T) {
	ctx := t.Context()
	for _, k := range m.kept {
		s, err := m.db.Submission(ctx, k.ID)
		check(t, err)
		want := k.Submission
		want.Result, want.Answer = k.judgement().Result, k.judgement().Answer
		want.InputID, want.AnswerID, want.Result.ID = s.InputID, s.AnswerID, s.Result.ID
		equal(t, "the submission", s, want)
		input, _ := m.db.ReadFile(ctx, s.InputID)
		given, _ := m.db.ReadFile(ctx, s.AnswerID)
		equal(t, "the files", [][]byte{input, given}, [][]byte{k.input, k.given})
		earlier, _ := m.db.Earlier(ctx, s)
		equal(t, "the earlier one", earlier.ID, m.earlier(k))
		equal(t, "the judgements", judgementsOf(ctx, t, m.db, k.ID), k.judgements)
	}
}

func judgementsOf(ctx context.Context, t failer, db *Queries, id int64) (judgements []Judgement) {
	stored, err := db.Judgements(ctx, id)
	check(t, err)
	for i, j := range stored {
		equal(t, "the number", j.Number, i+1)
		cases, err := db.Cases(ctx, CaseQuery{Result: j.ID, Limit: 10, WithText: true})
		check(t, err)
		for i := range cases {
			cases[i].BoardID, cases[i].Best = 0, Best{}
		}
		j.ID = 0
		judgements = append(judgements, Judgement{Result: j.Result, Cases: cases, Answer: j.Answer})
	}
	return judgements
}

func (m *machine) compareTotals(t *rapid.T) {
	for _, problem := range someProblems {
		for _, kind := range []Kind{ByVerdict, ByAnswer, ByTag, BySubmitter, ByAnswerer, BySolver, CasesByFault, GamesBySide, MovesBySide} {
			totals, errTotals := m.db.Totals(t.Context(), problem, kind, -1)
			keys, errKeys := m.db.Keys(t.Context(), problem, kind)
			check(t, errors.Join(errTotals, errKeys))
			want := m.totals(problem, kind)
			equal(t, "the totals by "+string(kind), []any{totals, int(keys)}, []any{want, len(want)})
		}
		from, until := drawTime(t).Truncate(15*time.Minute), drawTime(t).Truncate(15*time.Minute)
		n, err := m.db.Activity(t.Context(), problem, from, until)
		check(t, err)
		equal(t, "the activity", n, m.activity(problem, from, until))
	}
	n := whole(t, m.db)
	submissions, judgements, files, boards := m.census()
	equal(t, "the census", []int{n.Submissions, n.Judgements, n.Files, n.Boards}, []int{submissions, judgements, files, boards})
}
