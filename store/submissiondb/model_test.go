package submissiondb

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A model is an archive as a plain list, with no index and no kept totals.
type model struct{ kept []*kept }

// A kept is all that the model knows of one submission.
type kept struct {
	Submission
	input, given, key []byte
	tags              []string // as they first came
	judgements        []Judgement
}

func (k *kept) judgement() Judgement { return k.judgements[len(k.judgements)-1] }

func (m *model) find(id int64) *kept {
	for _, k := range m.kept {
		if k.ID == id {
			return k
		}
	}
	return nil
}

// plainFold is enough for the texts that the tests draw.
var plainFold = strings.NewReplacer("ß", "ss", "e\u0301", "é", "ａ", "a")

func lower(text string) string { return plainFold.Replace(strings.ToLower(text)) }

func (k *kept) matches(f Filter) bool {
	texts := append([]string{k.Name, k.Submitter, k.Note}, k.Tags...)
	for word := range strings.FieldsSeq(lower(f.Text)) {
		if !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(lower(text), word) }) {
			return false
		}
	}
	switch {
	case f.Visibility == ShownOnly && k.Hidden, f.Visibility == HiddenOnly && !k.Hidden,
		f.Problem != "" && f.Problem != k.Problem,
		f.Verdict != "" && f.Verdict != k.judgement().Verdict,
		f.Answer != "" && f.Answer != k.judgement().Answer,
		f.Submitter != "" && lower(f.Submitter) != lower(k.Submitter),
		f.Tag != "" && !slices.Contains(k.Tags, lower(f.Tag)),
		f.OwnerID != 0 && f.OwnerID != k.OwnerID,
		f.Blanks == OnlyBlanks && !k.judgement().Blank, f.Blanks == NoBlanks && k.judgement().Blank,
		k.CreatedAt.Before(f.From),
		!f.Until.IsZero() && !k.CreatedAt.Before(f.Until),
		len(f.IDs) > 0 && !slices.Contains(f.IDs, k.ID):
		return false
	}
	return true
}

// list returns the ids that a filter picks, newest first.
func (m *model) list(f Filter) (ids []int64) {
	newestFirst := func(a, b *kept) int { return b.CreatedAt.Compare(a.CreatedAt) }
	for _, k := range slices.SortedFunc(slices.Values(m.kept), newestFirst) {
		if k.matches(f) {
			ids = append(ids, k.ID)
		}
	}
	return ids
}

// earlier returns the id of the first submission in view with k's input, or 0.
func (m *model) earlier(k *kept) (id int64) {
	for _, shown := range m.list(Filter{Problem: k.Problem, Until: k.CreatedAt}) {
		if slices.Equal(m.find(shown).input, k.input) {
			id = shown
		}
	}
	return id
}

func (m *model) activity(problem string, from, until time.Time) int64 {
	return int64(len(m.list(Filter{Problem: problem, From: from, Until: until})))
}

func (m *model) totals(problem string, kind Kind) (totals []Total) {
	counts := map[string]int64{}
	for _, id := range m.list(Filter{Problem: problem}) {
		for _, key := range m.find(id).keys(kind) {
			counts[key]++
		}
	}
	delete(counts, "")
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		totals = append(totals, Total{key, counts[key]})
	}
	slices.SortStableFunc(totals, func(a, b Total) int { return cmp.Compare(b.Count, a.Count) })
	return totals
}

// keys returns a key for each time that a submission counts.
func (k *kept) keys(kind Kind) (keys []string) {
	r := k.judgement()
	switch {
	case kind == ByVerdict && r.Blank:
		return []string{"puzzle"}
	case kind == ByVerdict:
		return []string{string(r.Verdict)}
	case kind == ByAnswer:
		return []string{string(r.Answer)}
	case kind == ByTag:
		return k.Tags
	case kind == BySubmitter, kind == ByAnswerer && r.Answer != "", kind == BySolver && r.Answer == Accepted:
		return []string{lower(k.Submitter)}
	}
	for _, c := range r.Cases {
		side := []string{strconv.Itoa(max(c.Width, c.Height))}
		switch {
		case kind == CasesByFault && !c.Blank:
			keys = append(keys, c.Faults...)
		case kind == GamesBySide && c.Trace != nil:
			keys = append(keys, side...)
		case kind == MovesBySide:
			keys = append(keys, slices.Repeat(side, len(c.Trace))...)
		}
	}
	return keys
}

// census counts the submissions and judgements, and each content once.
func (m *model) census() (submissions, judgements, files, boards int) {
	contents, texts := map[string]bool{}, map[string]bool{}
	for _, k := range m.kept {
		if contents[string(k.input)] = true; k.given != nil {
			contents[string(k.given)] = true
		}
		for _, r := range k.judgements {
			judgements++
			for _, c := range r.Cases {
				texts[k.Problem+c.Text] = true
			}
		}
	}
	return len(m.kept), judgements, len(contents), len(texts)
}
