package submissiondb

import (
	"encoding/hex"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// The search index gives each submission a set of terms: one for each value that
// a filter can ask for, and one for each run of up to three characters of its
// text. A list is then the intersection of a few terms, which FTS5 walks in the
// order of time and stops after a page.
//
// An intersection costs as much as its rarest term when it finds nothing. So the
// filters whose every value is common (visibility, problem, verdict and answer)
// share one term, and a submission has one for each mix of them.
//
// A term is letters for its kind and its value in hexadecimal, so nothing that
// a person types is ever read as FTS5's query syntax.
const (
	termSubmitter = "u"
	termOwner     = "o"
	termBlank     = "b" // has no value
	termTag       = "t"
	termText      = "x"

	gramLength = 3
)

func term(kind, value string) string { return kind + hex.EncodeToString([]byte(value)) }

// commonTerm returns the term for a mix of the common filters. Empty means any.
func commonTerm(hidden bool, problem string, verdict puzzle.Verdict, answer Answer) string {
	visibility := "s"
	if hidden {
		visibility = "h"
	}
	return visibility + term("p", problem) + term("v", string(verdict)) + term("w", string(answer))
}

func ownerText(id int64) string {
	if id == 0 {
		return ""
	}
	return strconv.FormatInt(id, 10)
}

// searchable returns the text that a filter's words are looked for in.
func searchable(s Submission) string {
	return typed.Fold(strings.Join(append([]string{s.Name, s.Submitter, s.Note}, s.Tags...), " "))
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

// termsOf returns a submission's terms between spaces. Some may repeat.
func termsOf(s Submission) string {
	terms := make([]byte, 0, 512)
	for _, problem := range []string{"", s.Problem} {
		for _, verdict := range []puzzle.Verdict{"", s.Result.Verdict} {
			for _, answer := range slices.Compact([]Answer{"", s.Answer}) {
				terms = append(append(terms, ' '), commonTerm(s.Hidden, problem, verdict, answer)...)
			}
		}
	}
	add := func(kind, value string) {
		if value != "" {
			terms = hex.AppendEncode(append(append(terms, ' '), kind...), []byte(value))
		}
	}
	if s.Result.Blank {
		terms = append(terms, " "+termBlank...)
	}
	add(termOwner, ownerText(s.OwnerID))
	add(termSubmitter, typed.Fold(s.Submitter))
	for _, tag := range s.Tags {
		add(termTag, typed.Fold(tag))
	}
	for word := range strings.FieldsSeq(searchable(s)) {
		for n := 1; n <= gramLength; n++ {
			grams(word, n, func(gram string) { add(termText, gram) })
		}
	}
	return string(terms)
}

// searchKey puts the newest first, since FTS5 reads forwards at once, and
// backwards only after decoding a term's last pages.
func searchKey(s Submission) int64 { return -s.CreatedAt.UnixMicro() }

// A listing is one submission's terms before a transaction and after it. They are
// empty where it is not in the index.
type listing struct{ before, after string }

func (t *tx) index(s Submission) {
	key := searchKey(s)
	t.terms[key] = listing{t.terms[key].before, termsOf(s)}
}

func (t *tx) unindex(s Submission) {
	key := searchKey(s)
	change, changed := t.terms[key]
	if !changed {
		change.before = termsOf(s)
	}
	t.terms[key] = listing{before: change.before}
}

// flushSearch writes the changes in rising order with nothing between them,
// which lets FTS5 keep them in one segment.
func (t *tx) flushSearch() error {
	for _, key := range slices.Sorted(maps.Keys(t.terms)) {
		change := t.terms[key]
		if change.before == change.after {
			continue // as after most rejudges
		}
		if change.before != "" {
			if err := t.Exec(`DELETE FROM search WHERE rowid = ?`, key); err != nil {
				return err
			}
		}
		if change.after != "" {
			if err := t.Exec(`INSERT INTO search (rowid, terms) VALUES (?, ?)`, key, change.after); err != nil {
				return err
			}
		}
	}
	return nil
}
