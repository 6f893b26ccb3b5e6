package submissiondb

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

const (
	activityDays = 30
	shownTags    = 20
)

// Statistics describe a problem's submissions that are not hidden. They come
// from kept totals, so their cost grows only with the people and the tags.
type Statistics struct {
	Submissions int64
	Verdicts    []Total // commonest first, as are Tags and Faults
	Tags        []Total
	Faults      []Total // cases that have each kind of fault

	Answers, AcceptedAnswers int64 // submissions with a program's output
	// People counts named submitters; Answerers, those who gave a program's
	// output; Solvers, those whose output was accepted.
	People, Answerers, Solvers int64

	Last     *Submission
	Activity []Day      // oldest first
	Sides    []SideMean // smallest first
}

// A Day is how many submissions came on one date.
type Day struct {
	Start time.Time
	Count int64
}

// A SideMean is how long the contest's game is on boards of one size.
type SideMean struct {
	Side   int
	Boards int64
	Moves  float64
}

// CountSubmissions returns how many submissions a problem has.
func (db *Queries) CountSubmissions(ctx context.Context, slug string) (int64, error) {
	verdicts, err := db.Totals(ctx, slug, ByVerdict, -1)
	return sum(verdicts), err
}

// Statistics returns a problem's statistics, with days as they fall in a zone.
func (db *Queries) Statistics(ctx context.Context, slug string, zone *time.Location) (Statistics, error) {
	var failures []error
	totals := func(kind Kind, limit int) []Total {
		totals, err := db.Totals(ctx, slug, kind, limit)
		failures = append(failures, err)
		return totals
	}
	keys := func(kind Kind) int64 {
		n, err := db.Keys(ctx, slug, kind)
		failures = append(failures, err)
		return n
	}
	answers := totals(ByAnswer, -1)
	s := Statistics{
		Verdicts: totals(ByVerdict, -1), Tags: totals(ByTag, shownTags), Faults: totals(CasesByFault, -1),
		Answers: sum(answers), AcceptedAnswers: countOf(answers, string(Accepted)),
		People: keys(BySubmitter), Answerers: keys(ByAnswerer), Solvers: keys(BySolver),
		Sides: sideMeans(totals(GamesBySide, puzzle.MaxSide), totals(MovesBySide, puzzle.MaxSide)),
	}
	s.Submissions = sum(s.Verdicts)

	last, err := db.Submissions(ctx, Filter{Problem: slug}, 0, 1)
	if failures = append(failures, err); len(last) > 0 {
		s.Last = &last[0]
	}
	s.Activity, err = db.days(ctx, slug, zone)
	return s, errors.Join(append(failures, err)...)
}

func (db *Queries) days(ctx context.Context, slug string, zone *time.Location) ([]Day, error) {
	year, month, today := db.file.Now().In(zone).Date()
	days := make([]Day, activityDays)
	for i := range days {
		date := time.Date(year, month, today-activityDays+1+i, 0, 0, 0, 0, time.UTC)
		start := typed.StartOfDay(date, zone)
		count, err := db.Activity(ctx, slug, start, typed.StartOfDay(date.AddDate(0, 0, 1), zone))
		if err != nil {
			return nil, err
		}
		days[i] = Day{start, count}
	}
	return days, nil
}

func sideMeans(games, moves []Total) []SideMean {
	var means []SideMean
	for _, boards := range games {
		side, _ := strconv.Atoi(boards.Key) // the store wrote it
		means = append(means, SideMean{side, boards.Count, float64(countOf(moves, boards.Key)) / float64(boards.Count)})
	}
	slices.SortFunc(means, func(a, b SideMean) int { return a.Side - b.Side })
	return means
}

func sum(totals []Total) (n int64) {
	for _, total := range totals {
		n += total.Count
	}
	return n
}

func countOf(totals []Total, key string) int64 {
	for _, total := range totals {
		if total.Key == key {
			return total.Count
		}
	}
	return 0
}
