package store

import (
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// The search index gives each submission a set of terms: one for each value that
// a filter can ask for, and one for each run of up to three characters of its
// text. A list is then the intersection of a few terms, which FTS5 walks in the
// order of time and stops after a page, however rare the mix of filters is.
//
// A term is a letter for its kind and its value in hexadecimal, so nothing that
// a person types is ever read as FTS5's query syntax.
const (
	termShown     = "shown"
	termHidden    = "hidden"
	termProblem   = "p"
	termVerdict   = "v"
	termAnswer    = "a"
	termSubmitter = "u"
	termTag       = "t"
	termText      = "x"

	gramLength = 3
)

func term(kind, value string) string { return kind + hex.EncodeToString([]byte(value)) }

// fold makes texts equal that differ only in case or in how they are encoded.
func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(text)))
}

// searchable returns the text that a filter's words are looked for in.
func searchable(s Submission) string {
	return fold(strings.Join(append([]string{s.Name, s.Submitter, s.Note}, s.Tags...), " "))
}

// grams calls visit with every run of n characters in a word.
func grams(word string, n int, visit func(string)) {
	for start := range word {
		end, count := start, 0
		for ; count < n && end < len(word); count++ {
			_, size := utf8.DecodeRuneInString(word[end:])
			end += size
		}
		if count < n {
			return
		}
		visit(word[start:end])
	}
}

func termsOf(s Submission) string {
	terms := []byte(termShown)
	if s.Hidden {
		terms = []byte(termHidden)
	}
	add := func(kind, value string) {
		if value != "" {
			terms = hex.AppendEncode(append(append(terms, ' '), kind...), []byte(value))
		}
	}
	add(termProblem, s.Problem)
	add(termVerdict, string(s.Result.Verdict))
	add(termAnswer, string(s.Answer))
	add(termSubmitter, fold(s.Submitter))
	for _, tag := range s.Tags {
		add(termTag, fold(tag))
	}
	for word := range strings.FieldsSeq(searchable(s)) {
		for n := 1; n <= gramLength; n++ {
			grams(word, n, func(gram string) { add(termText, gram) })
		}
	}
	return string(terms)
}

// A listing is a change to one submission's row in the index.
type listing struct {
	stale bool   // the index holds a row to delete
	terms string // the row to insert, if any
}

func (t *tx) index(s Submission) {
	if t.terms == nil {
		t.terms = map[int64]listing{}
	}
	key := s.CreatedAt.UnixMicro()
	t.terms[key] = listing{stale: t.terms[key].stale, terms: termsOf(s)}
}

func (t *tx) unindex(s Submission) {
	if t.terms == nil {
		t.terms = map[int64]listing{}
	}
	key := s.CreatedAt.UnixMicro()
	change, changed := t.terms[key]
	t.terms[key] = listing{stale: change.stale || !changed}
}

// flushSearch writes the changes in rising order with nothing between them,
// which lets FTS5 keep them in one segment.
func (t *tx) flushSearch() error {
	for _, key := range slices.Sorted(maps.Keys(t.terms)) {
		change := t.terms[key]
		if change.stale {
			if err := t.exec(`DELETE FROM search WHERE rowid = ?`, key); err != nil {
				return err
			}
		}
		if change.terms != "" {
			if err := t.exec(`INSERT INTO search (rowid, terms) VALUES (?, ?)`, key, change.terms); err != nil {
				return err
			}
		}
	}
	return nil
}
