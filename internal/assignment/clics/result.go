package clics

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
)

// result joins the objects into a contest.
func (r *reader) result() (Contest, error) {
	duration := time.Duration(r.contest.Duration)
	c := Contest{
		Contest: rank.Contest{Rules: rank.ICPC, Penalty: int(r.contest.Penalty), Duration: duration},
		ID:      string(r.contest.ID), Name: name(r.contest.FormalName, r.contest.Name, string(r.contest.ID), "Contest"),
		Start:  cmp.Or(r.state.Started, r.contest.Start).Time,
		Freeze: min(max(0, time.Duration(r.contest.Freeze)), duration), Known: duration, Events: r.events,
	}
	if r.contest.Type == "score" {
		c.Rules = rank.IOI
	}
	last := r.addAttempts(&c, r.addTeams(&c), r.addProblems(&c))

	where, over := cmp.Or(r.end, "the package ends"), !cmp.Or(r.state.Ended, r.state.Finalized, r.state.EndOfUpdates).IsZero()
	switch {
	case duration <= 0:
		return c, errs.Errorf(errs.Invalid, `%s, and has given no contest with a "duration"`, where)
	case len(c.Problems) == 0:
		return c, errs.Errorf(errs.Invalid, "%s, and has given no problems", where)
	case r.end != "" && !over && len(c.Attempts) == 0:
		return c, errs.Errorf(errs.Invalid, "%s, before any team's first attempt: it may be cut short", where)
	case r.end != "" && !over && !r.inFeed["state"]:
		c.Notes = append(c.Notes, where+", and never says that the contest is over: check that it is not cut short")
	case r.end != "" && over && r.sentSinceState && last < duration*9/10:
		c.Notes = append(c.Notes, fmt.Sprintf("%s, and its last attempt is in minute %d of %d: check that it is not cut short", where, rank.Minute(last), rank.Minute(duration)))
	case !over && (r.inFeed["state"] || !r.state.Started.IsZero()):
		c.Known = last
		c.Notes = append(c.Notes, fmt.Sprintf("%s, in minute %d of %d, before the contest is over: the standings go no further", where, rank.Minute(last), rank.Minute(duration)))
	}
	if pending := c.Board(duration, rank.Never).Pending(); pending > 0 {
		c.Notes = append(c.Notes, "there is no verdict for "+english.Plural(pending, "attempt", "")+", as in a public feed after the freeze, so the standings are not final")
	}
	return c, nil
}

// name returns the first of some names that is not empty, as one line of modest length.
func name(choices ...string) string {
	for _, choice := range choices {
		if choice = typed.OneLine(choice); choice != "" {
			return fmt.Sprintf("%.120s", choice)
		}
	}
	return ""
}

// What stands for an index, for an object that has none.
const (
	absent = -1
	hidden = -2
)

// inOrder returns the objects that are there, sorted, and the index of each by its number.
func inOrder(c *collection[object], hide func(object) bool, compare func(a, b object) int) (shown []object, indexes []int) {
	indexes = slices.Repeat([]int{absent}, len(c.objects))
	for n, o := range c.objects {
		if c.present[n] && hide(o) {
			indexes[n] = hidden
		} else if c.present[n] {
			shown = append(shown, o)
		}
	}
	slices.SortStableFunc(shown, compare)
	for i, o := range shown {
		n, _ := c.find(o.ID)
		indexes[n] = i
	}
	return shown, indexes
}

func (r *reader) addProblems(c *Contest) []int {
	problems, indexes := inOrder(r.plain["problems"], func(object) bool { return false }, func(a, b object) int {
		return cmp.Or(cmp.Compare(a.Ordinal, b.Ordinal), len(a.Label)-len(b.Label), cmp.Compare(a.Label, b.Label))
	})
	for _, p := range problems {
		c.Problems = append(c.Problems, rank.Problem{ID: string(p.ID), Label: name(string(p.Label), string(p.ID)), Name: name(p.Name), MaxPoints: p.MaxScore})
	}
	return indexes
}

func (r *reader) addTeams(c *Contest) []int {
	nameOf := func(team object) string { return name(team.DisplayName, team.Name, string(team.ID)) }
	alphabet := collate.New(language.AmericanEnglish)
	teams, indexes := inOrder(r.plain["teams"], r.isHidden, func(a, b object) int {
		return cmp.Or(alphabet.CompareString(nameOf(a), nameOf(b)), cmp.Compare(a.ID, b.ID))
	})
	for _, t := range teams {
		organization := r.plain["organizations"].get(t.Organization)
		c.Teams = append(c.Teams, rank.Team{ID: string(t.ID), Name: nameOf(t), Organization: name(organization.FormalName, organization.Name)})
	}
	if n := len(slices.DeleteFunc(slices.Clone(indexes), func(index int) bool { return index != hidden })); n > 0 {
		c.Notes = append(c.Notes, "left out "+english.Plural(n, "hidden team", ""))
	}
	return indexes
}

func (r *reader) isHidden(team object) bool {
	return team.Hidden || r.contest.MainGroup != "" && !slices.Contains(team.Groups, r.contest.MainGroup) ||
		slices.ContainsFunc(team.Groups, func(group id) bool { return r.plain["groups"].get(group).Hidden })
}

// addAttempts returns the time of the last attempt.
func (r *reader) addAttempts(c *Contest, teams, problems []int) (last time.Duration) {
	r.submissions.forgetIDs()
	r.judgements.forgetIDs()
	verdicts, standing := r.verdicts(), slices.Repeat([]int32{absent}, len(r.submissions.objects))
	for n, j := range r.judgements.objects {
		if old := standing[j.submission]; r.judgements.present[n] && (old == absent || j.started >= r.judgements.objects[old].started) {
			standing[j.submission] = int32(n)
		}
	}
	orphans := 0
	c.Attempts = make([]rank.Attempt, 0, len(standing))
	for n, s := range r.submissions.objects {
		if !r.submissions.present[n] || s.time < 0 || s.time >= c.Duration || teams[s.team] == hidden {
			continue
		}
		a := rank.Attempt{ID: int64(n), Team: teams[s.team], Problem: problems[s.problem], Time: s.time}
		if a.Team == absent || a.Problem == absent {
			orphans++
			continue
		}
		if standing[n] != absent {
			j := r.judgements.objects[standing[n]]
			a.Verdict, a.Points = verdicts[j.verdict], j.score
		}
		c.Attempts, last = append(c.Attempts, a), max(last, a.Time)
	}
	rank.SortAttempts(c.Attempts)
	if orphans > 0 {
		c.Notes = append(c.Notes, "left out "+english.Plural(orphans, "attempt", "")+" whose team or problem is not in the contest")
	}
	return last
}

// usualVerdicts are those of the format's known judgement types that cost no penalty.
var usualVerdicts = map[id]rank.Verdict{
	"AC": rank.Accepted, "APE": rank.Accepted, "CE": rank.NoPenalty, "CTL": rank.NoPenalty, "JE": rank.Pending, "SE": rank.Pending, "CS": rank.Pending,
}

// verdicts returns the verdict of each judgement type, by its number. A contest's own
// definitions come first, but a judging error is always pending.
func (r *reader) verdicts() []rank.Verdict {
	types := r.plain["judgement-types"]
	verdicts := slices.Repeat([]rank.Verdict{rank.Rejected}, len(types.objects))
	for of, usual := range usualVerdicts {
		if n, named := types.find(of); named {
			verdicts[n] = usual
		}
	}
	for n, defined := range types.objects {
		switch {
		case !types.present[n] || defined.ID == "JE":
		case defined.Solved:
			verdicts[n] = rank.Accepted
		case defined.Penalty != nil && *defined.Penalty:
			verdicts[n] = rank.Rejected
		case defined.Penalty != nil:
			verdicts[n] = rank.NoPenalty
		}
	}
	return verdicts
}
