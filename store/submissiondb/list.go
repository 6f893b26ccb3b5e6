package submissiondb

import (
	"context"
	"iter"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Visibility says whether a list holds hidden submissions.
type Visibility int

// The visibilities.
const (
	ShownOnly Visibility = iota
	HiddenOnly
	ShownAndHidden
)

// Blanks says whether a list holds blank puzzles.
type Blanks int

// The choices of [Blanks].
const (
	WithBlanks Blanks = iota
	OnlyBlanks
	NoBlanks
)

// A Filter picks submissions. Its zero value picks all that are not hidden.
type Filter struct {
	Problem   string
	Verdict   puzzle.Verdict
	Answer    Answer
	Submitter string // in any case
	Tag       string // in any case
	// Text holds words that must each be part of the name, the submitter, the
	// note or a tag, in any case.
	Text        string
	From, Until time.Time // From ≤ time < Until; zero for no bound
	Visibility  Visibility
	IDs         []int64 // if any, only these
	OwnerID     int64   // if not 0, only what this account uploaded
	Blanks      Blanks
}

// Key orders the history: it is the submission's microsecond, which no other has.
func (s Submission) Key() int64 { return s.CreatedAt.UnixMicro() }

// The lists. Each takes its first and last time, and a limit.
const (
	listAll = selectSubmission + `WHERE s.created_at BETWEEN ? AND ? ORDER BY s.created_at DESC LIMIT ?`

	listMatching = `SELECT ` + submissionColumns + ` FROM search
		CROSS JOIN submissions s ON s.created_at = -search.rowid
		CROSS JOIN results r ON r.id = s.result_id
		WHERE search MATCH ? AND search.rowid <= -? AND search.rowid >= -? ORDER BY search.rowid LIMIT ?`
)

// Submissions returns up to limit submissions that are older than a key, or than
// any for 0, newest first.
func (db *Queries) Submissions(ctx context.Context, f Filter, after int64, limit int) ([]Submission, error) {
	first, last := int64(-math.MaxInt64), int64(math.MaxInt64)
	if !f.From.IsZero() {
		first = f.From.UnixMicro()
	}
	if !f.Until.IsZero() {
		last = f.Until.UnixMicro() - 1
	}
	if after != 0 {
		last = min(last, after-1)
	}
	if len(f.IDs) > 0 {
		return db.chosen(ctx, f, first, last, limit)
	}

	// Few submissions are hidden, so the plain history tries the newest first,
	// which costs less than asking the index. The index in turn can offer one
	// that has a word's runs but not the word. So each is checked, and a short
	// page is topped up.
	words, match := strings.Fields(typed.Fold(f.Text)), f.match()
	var page []Submission
	for newest := match == plainHistory; len(page) < limit; newest = false {
		query, args := listMatching, []any{match, first, last, limit}
		if newest || match == "" {
			query, args = listAll, args[1:]
		}
		offered, err := readSubmissions(ctx, db.file, limit, query, args)
		if err != nil {
			return nil, err
		}
		isLast := len(offered) < limit
		if !isLast {
			last = offered[limit-1].Key() - 1
		}
		offered = slices.DeleteFunc(offered, func(s Submission) bool { return newest && s.Hidden || !mentions(s, words) })
		if page == nil {
			page = offered
		} else {
			page = append(page, offered[:min(len(offered), limit-len(page))]...)
		}
		if isLast {
			break
		}
	}
	return page, nil
}

// plainHistory is the match of the zero filter.
var plainHistory = Filter{}.match()

// match returns the filter as a query of the search index.
func (f Filter) match() string {
	var terms []string
	shown, hidden := commonTerm(false, f.Problem, f.Verdict, f.Answer), commonTerm(true, f.Problem, f.Verdict, f.Answer)
	switch {
	case f.Visibility == ShownOnly:
		terms = append(terms, shown)
	case f.Visibility == HiddenOnly:
		terms = append(terms, hidden)
	case f.Problem != "" || f.Verdict != "" || f.Answer != "" || f.Blanks == NoBlanks:
		terms = append(terms, "("+shown+" OR "+hidden+")")
	}
	add := func(kind, value string) {
		if value != "" {
			terms = append(terms, term(kind, value))
		}
	}
	if f.Blanks == OnlyBlanks {
		terms = append(terms, termBlank)
	}
	add(termOwner, ownerText(f.OwnerID))
	add(termSubmitter, typed.Fold(f.Submitter))
	add(termTag, typed.Fold(f.Tag))
	for word := range strings.FieldsSeq(typed.Fold(f.Text)) {
		// Each run is a list to walk, and every other one still covers the word. But
		// names often differ only in a number, so no run of one is left out.
		var runs []string
		grams(word, min(gramLength, utf8.RuneCountInString(word)), func(run string) { runs = append(runs, run) })
		for i, run := range runs {
			if i%2 == 0 || i == len(runs)-1 || strings.ContainsAny(run, "0123456789") {
				add(termText, run)
			}
		}
	}
	slices.Sort(terms)
	match := strings.Join(slices.Compact(terms), " AND ")
	if f.Blanks == NoBlanks {
		match += " NOT " + termBlank
	}
	return match
}

// picks is what the index answers for match, worked out for one submission.
func (f Filter) picks(s Submission) bool {
	isTag := func(tag string) bool { return typed.Fold(tag) == typed.Fold(f.Tag) }
	return (f.Visibility == ShownAndHidden || s.Hidden == (f.Visibility == HiddenOnly)) &&
		(f.Blanks == WithBlanks || s.Result.Blank == (f.Blanks == OnlyBlanks)) &&
		(f.OwnerID == 0 || f.OwnerID == s.OwnerID) &&
		(f.Problem == "" || f.Problem == s.Problem) &&
		(f.Verdict == "" || f.Verdict == s.Result.Verdict) &&
		(f.Answer == "" || f.Answer == s.Answer) &&
		(f.Submitter == "" || typed.Fold(f.Submitter) == typed.Fold(s.Submitter)) &&
		(f.Tag == "" || slices.ContainsFunc(s.Tags, isTag)) &&
		mentions(s, strings.Fields(typed.Fold(f.Text)))
}

func mentions(s Submission, words []string) bool {
	if len(words) == 0 {
		return true
	}
	text := searchable(s)
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// chosen lists the submissions that a filter names by id.
func (db *Queries) chosen(ctx context.Context, f Filter, first, last int64, limit int) ([]Submission, error) {
	var page []Submission
	for _, id := range slices.Compact(slices.Sorted(slices.Values(f.IDs))) {
		found, err := sqlite.All(ctx, db.file, scanSubmission, selectSubmission+`WHERE s.id = ? AND s.created_at BETWEEN ? AND ?`, id, first, last)
		if err != nil {
			return nil, err
		}
		for _, s := range found {
			if f.picks(s) {
				page = append(page, s)
			}
		}
	}
	slices.SortFunc(page, func(a, b Submission) int { return b.CreatedAt.Compare(a.CreatedAt) })
	return page[:min(limit, len(page))], nil
}

// Each walks all that a filter picks, newest first, a page at a time.
// Submissions that arrive meanwhile are newer than its place, so it misses none
// that were there and repeats none.
func (db *Queries) Each(ctx context.Context, f Filter) iter.Seq2[Submission, error] {
	const pageSize = 500
	return func(yield func(Submission, error) bool) {
		for after := int64(0); ; {
			page, err := db.Submissions(ctx, f, after, pageSize)
			if err != nil {
				yield(Submission{}, err)
				return
			}
			for _, s := range page {
				if after = s.Key(); !yield(s, nil) {
					return
				}
			}
			if len(page) < pageSize {
				return
			}
		}
	}
}
