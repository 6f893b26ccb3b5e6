package history

import (
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// FilterNames lists the parameters that [Browser.ParseFilter] reads.
var FilterNames = []string{"q", "problem", "verdict", "answer", "submitter", "tag", "since", "until", "tz", "hidden", "id", "blank", "account_id"}

// ParseFilter reads the filters that the history, the API and the commands
// share. Dates are days in the zone that "tz" names, or else in zone.
func (b *Browser) ParseFilter(values url.Values, zone *time.Location) (submissiondb.Filter, error) {
	get := func(name string) string { return typed.OneLine(values.Get(name)) }
	f := submissiondb.Filter{
		Problem: get("problem"), Verdict: puzzle.Verdict(get("verdict")), Answer: submissiondb.Answer(get("answer")),
		Submitter: get("submitter"), Tag: get("tag"),
	}
	for _, name := range FilterNames {
		if name != "id" && len(values[name]) > 1 {
			return f, errs.Errorf(errs.Invalid, "%s takes one value, and was given %d", name, len(values[name]))
		}
	}
	zone, err := typed.Zone(get("tz"), zone)
	if err != nil {
		return f, err
	}
	var failures [5]error
	f.Text, failures[0] = typed.CheckLength("search", get("q"), typed.MaxName)
	f.From, f.Until, failures[1] = ParseDates(get("since"), get("until"), zone)
	f.IDs, failures[2] = ParseIDs(values["id"])
	if number, ok := strings.CutPrefix(f.Text, "#"); ok && len(f.IDs) == 0 {
		if ids, err := ParseIDs([]string{number}); err == nil && len(ids) > 0 {
			f.Text, f.IDs = "", ids
		}
	}
	failures[3] = errors.Join(
		typed.Choice("problem", f.Problem, b.problems.Slugs()),
		typed.Choice("verdict", f.Verdict, b.Verdicts()),
		typed.Choice("answer", f.Answer, []submissiondb.Answer{submissiondb.Accepted, submissiondb.WrongAnswer}),
		typed.Choice("hidden", get("hidden"), []string{"only", "include"}),
		typed.Choice("blank", get("blank"), []string{"only", "exclude"}))
	f.Blanks = map[string]submissiondb.Blanks{"only": submissiondb.OnlyBlanks, "exclude": submissiondb.NoBlanks}[get("blank")]
	f.OwnerID, failures[4] = parseAccount(get("account_id"))
	switch {
	case get("hidden") == "only":
		f.Visibility = submissiondb.HiddenOnly
	case get("hidden") == "include" || len(f.IDs) > 0:
		f.Visibility = submissiondb.ShownAndHidden
	}
	return f, errors.Join(failures[:]...)
}

// Verdicts lists every verdict that a submission can have.
func (b *Browser) Verdicts() []puzzle.Verdict {
	var verdicts []puzzle.Verdict
	for _, p := range b.problems {
		for _, verdict := range p.Describe().Verdicts {
			if !slices.Contains(verdicts, verdict) {
				verdicts = append(verdicts, verdict)
			}
		}
	}
	return append(verdicts, puzzle.Malformed)
}

func parseAccount(text string) (int64, error) {
	id, err := strconv.ParseInt(text, 10, 64)
	if text != "" && (err != nil || id < 1) {
		return 0, errs.Errorf(errs.Invalid, "%q is not an account's id", text)
	}
	return id, nil
}

// ParseDates reads a first and a last day, or instant. Either may be empty. It
// returns the start of the first and the end of the last.
func ParseDates(since, until string, zone *time.Location) (from, to time.Time, err error) {
	from, err = parseBound(since, zone, 0)
	to, toErr := parseBound(until, zone, 1)
	return from, to, errors.Join(err, toErr)
}

// parseBound reads an instant, or a day: its start, some days later.
func parseBound(text string, zone *time.Location, days int) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return typed.StartOfDay(day.AddDate(0, 0, days), zone), nil
	}
	// A plus sign that was not escaped in a URL arrives as a space.
	if instant, err := time.Parse(time.RFC3339, strings.Replace(text, " ", "+", 1)); err == nil {
		return instant.Add(time.Duration(days) * time.Millisecond), nil
	}
	return time.Time{}, errs.Errorf(errs.Invalid, "%q is not a date: write it as 2026-03-31, or as 2026-03-31T14:00:00Z", text)
}

// maxIDs is as many submissions as one export of test data takes.
const maxIDs = 1000

// ParseIDs reads submissions' ids. Each text may hold several, between commas.
func ParseIDs(texts []string) ([]int64, error) {
	var ids []int64
	for text := range strings.FieldsFuncSeq(strings.Join(texts, ","), func(r rune) bool { return r == ',' || r == ' ' }) {
		id, err := strconv.ParseInt(text, 10, 64)
		if err != nil || id < 1 {
			return nil, errs.Errorf(errs.Invalid, "%q is not a submission's id", text)
		}
		if ids = append(ids, id); len(ids) > maxIDs {
			return nil, errs.Errorf(errs.Invalid, "choose at most %s submissions at a time", humanize.Comma(maxIDs))
		}
	}
	return ids, nil
}
