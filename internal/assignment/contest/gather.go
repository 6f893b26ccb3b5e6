package contest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/grade"
	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/contestdb"
)

// results are what one person's scoreboards of a contest are made of.
type results struct {
	rank.Contest
	shown  contestdb.Scoreboard // with no board yet
	freeze time.Duration        // to rank with
	own    []rank.Attempt       // with their true verdicts
}

// An entry is a team of one person, whose attempts count from a start.
type entry struct {
	team  int
	start time.Time
}

// gather reads a contest's results. It alone decides what a person may know of them.
func (cs *Contests) gather(ctx context.Context, by account.Actor, c contestdb.Contest, view contestdb.View) (r *results, err error) {
	r = &results{
		Contest: rank.Contest{Rules: c.Rules, Penalty: c.Penalty, Duration: c.Duration()},
		shown:   contestdb.Scoreboard{Contest: c, View: view, Clock: c.Clock, Own: -1},
		freeze:  c.HidesFrom,
	}
	switch {
	case view == contestdb.Jury && !by.Admin:
		return nil, errs.Errorf(errs.Forbidden, "only an admin can see every verdict")
	case view == contestdb.Jury:
		r.freeze = rank.Never
	case c.Sitting != nil && c.Over():
		r.shown.Clock = c.Sitting.Clock
	}
	if r.Problems, err = cs.problems(ctx, c); err != nil {
		return nil, err
	}
	if c.Imported {
		err = cs.db.ImportedResults(ctx, c.ID, &r.Contest)
	} else {
		err = cs.addMembers(ctx, by, r)
	}
	if err == nil && view == contestdb.Sittings && c.Over() {
		err = cs.addSittings(ctx, by, r)
	}
	if err != nil {
		return nil, err
	}
	rank.SortAttempts(r.Attempts)
	rank.SortAttempts(r.own)
	if r.shown.Latest = r.shown.Clock.Elapsed; view != contestdb.Sittings {
		r.shown.Latest = min(r.shown.Latest, c.Known)
	}
	return r, cs.showProblems(ctx, by, c, r.Problems)
}

// problems returns a contest's problems with their slugs, whoever may see them.
func (cs *Contests) problems(ctx context.Context, c contestdb.Contest) ([]rank.Problem, error) {
	if c.Imported {
		return cs.db.ImportedProblems(ctx, c.ID)
	}
	stored, err := cs.assignments.Problems(ctx, c.ID)
	problems := make([]rank.Problem, len(stored))
	for i, p := range stored {
		label := string(rune('A' + i%26))
		if i >= 26 {
			label = string(rune('A'+i/26-1)) + label
		}
		problems[i] = rank.Problem{ID: label, Label: label, MaxPoints: float64(p.Points), Slug: p.Slug}
	}
	return problems, err
}

// showProblems names the problems that a person may see, and takes the slugs from the rest.
func (cs *Contests) showProblems(ctx context.Context, by account.Actor, c contestdb.Contest, problems []rank.Problem) error {
	for i, p := range problems {
		if problems[i].Slug = ""; p.Slug == "" || c.Phase == assignmentdb.Upcoming && !by.Admin {
			continue
		}
		if listed, err := cs.catalog.Find(ctx, by, p.Slug); err == nil {
			problems[i].Slug, problems[i].Name = p.Slug, cmp.Or(p.Name, listed.Title)
		} else if errs.KindOf(err) != errs.NotFound {
			return err
		}
	}
	return nil
}

func (cs *Contests) addMembers(ctx context.Context, by account.Actor, r *results) error {
	c := r.shown.Contest
	members, err := cs.assignments.Members(ctx, 0, true, c.ID)
	if err != nil {
		return err
	}
	entries := make(map[int64]entry, len(members))
	for _, m := range members {
		if m.PersonID == by.ID {
			r.shown.Own = len(r.Teams)
		}
		entries[m.PersonID] = entry{len(r.Teams), c.Start}
		r.Teams = append(r.Teams, rank.Team{ID: fmt.Sprint(m.PersonID), Name: m.Person})
	}
	return cs.addAttempts(ctx, r, entries, c.Start, c.End)
}

// addSittings adds all sittings for an admin. Anyone else gets their own, and those that
// were set to start with it.
func (cs *Contests) addSittings(ctx context.Context, by account.Actor, r *results) error {
	c, own := r.shown.Contest, r.shown.Contest.Sitting
	sittings, err := cs.db.Sittings(ctx, c)
	sittings = slices.DeleteFunc(sittings, func(s contestdb.Sitting) bool {
		withOwn := own != nil && (s.PersonID == own.PersonID || s.ForGroup && own.ForGroup && s.Start.Equal(own.Start))
		return !by.Admin && !withOwn
	})
	if err != nil || len(sittings) == 0 {
		return err
	}
	// An admin who watches a group, perhaps on a projector, follows its clock from an hour before its start.
	watched := func(s contestdb.Sitting) bool {
		return s.ForGroup && s.Phase != assignmentdb.Past && s.Start.Sub(cs.now()) <= time.Hour
	}
	if i := slices.IndexFunc(sittings, watched); i >= 0 && r.shown.Clock.Phase == assignmentdb.Past {
		r.shown.Clock = sittings[i].Clock
	}
	entries := make(map[int64]entry, len(sittings))
	for _, s := range sittings {
		if own != nil && s.PersonID == own.PersonID {
			r.shown.Own, r.own = len(r.Teams), nil
		}
		entries[s.PersonID] = entry{len(r.Teams), s.Start}
		r.Teams = append(r.Teams, rank.Team{ID: fmt.Sprint("sitting-", s.PersonID), Name: s.Person, Guest: true})
	}
	return cs.addAttempts(ctx, r, entries, sittings[len(sittings)-1].Start, sittings[0].End)
}

// addAttempts adds the attempts that some people sent between two times.
func (cs *Contests) addAttempts(ctx context.Context, r *results, entries map[int64]entry, from, until time.Time) error {
	for problem, p := range r.Problems {
		if p.Slug == "" {
			continue
		}
		first := len(r.Attempts)
		err := cs.db.EachAttempt(ctx, p.Slug, from, until, func(stored *assignmentdb.Attempt) {
			e, entered := entries[stored.PersonID]
			if !entered {
				return
			}
			a := rank.Attempt{ID: stored.ID, Team: e.team, Problem: problem, Time: stored.Sent.Sub(e.start)}
			a.Verdict, a.Points = judge(stored, p, r.shown.Contest)
			if r.Attempts = append(r.Attempts, a); a.Team == r.shown.Own {
				r.own = append(r.own, a)
			}
		})
		if err != nil {
			return err
		}
		if r.shown.View == contestdb.Jury {
			continue
		}
		// Another contest may count the same attempts, and have frozen them.
		frozen, err := cs.assignments.Frozen(ctx, p.Slug, r.shown.Contest.ID)
		if err != nil {
			return err
		}
		for i, a := range r.Attempts[first:] {
			if frozen[a.ID] {
				r.Attempts[first+i].Verdict = rank.Pending
			}
		}
	}
	return nil
}

// judge returns what an attempt of this archive is worth in a ranking.
func judge(a *assignmentdb.Attempt, p rank.Problem, c contestdb.Contest) (rank.Verdict, float64) {
	most := p.MaxPoints
	if c.Imported { // its files may not say
		most = cmp.Or(most, a.MaxPoints.Float64, assignmentdb.DefaultPoints)
	}
	var worth float64 // by ICPC rules a problem is worth no points
	if c.Rules == rank.IOI {
		worth = most
	}
	share := grade.Share(a, worth)
	switch verdict := tester.Verdict(a.Verdict); {
	case verdict == "" || verdict == tester.JudgeError:
		return rank.Pending, 0
	case verdict == tester.CompileError:
		return rank.NoPenalty, 0
	case verdict == tester.Accepted && share == 1:
		return rank.Accepted, most
	}
	return rank.Rejected, share * most
}
