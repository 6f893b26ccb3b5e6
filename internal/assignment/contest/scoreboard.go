package contest

import (
	"context"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/contestdb"
)

// A Query chooses one of a contest's scoreboards. The zero Query gives the latest, with
// the person's sitting if they have one.
type Query struct {
	View contestdb.View
	// Minute, if set, asks for the board when the clock showed that many whole minutes.
	// A minute that the person may not see yet gives the latest.
	Minute *int
}

// Scoreboard returns a contest's scoreboard.
func (cs *Contests) Scoreboard(ctx context.Context, by account.Actor, id int64, q Query) (contestdb.Scoreboard, error) {
	r, err := cs.results(ctx, by, id, q)
	if err != nil {
		return contestdb.Scoreboard{}, err
	}
	return r.scoreboard(q.Minute), nil
}

func (cs *Contests) results(ctx context.Context, by account.Actor, id int64, q Query) (*results, error) {
	if err := typed.Choice("view", q.View, []contestdb.View{contestdb.Official, contestdb.Sittings, contestdb.Jury}); err != nil {
		return nil, err
	}
	if q.Minute != nil && *q.Minute < 0 {
		return nil, errs.Errorf(errs.Invalid, "the minute must be 0 or more")
	}
	c, err := cs.Find(ctx, by, id)
	switch {
	case err != nil:
		return nil, err
	case q.View == "" && c.Sitting != nil:
		q.View = contestdb.Sittings
	case q.View == "":
		q.View = contestdb.Official
	}
	return cs.gather(ctx, by, c, q.View)
}

// moment returns the time of a minute, or the latest that may be shown.
func (r *results) moment(minute int) time.Duration {
	return min(time.Duration(min(minute, contestdb.MinuteAfter(r.shown.Latest)))*time.Minute, r.shown.Latest)
}

func (r *results) scoreboard(minute *int) contestdb.Scoreboard {
	s := r.shown
	if s.At = s.Latest; minute != nil {
		s.At = r.moment(*minute)
	}
	s.Board, s.Frozen = r.Board(s.At, r.freeze), s.Contest.Frozen() && s.At >= r.freeze
	if s.Own >= 0 {
		alone := r.Contest
		alone.Teams, alone.Attempts = []rank.Team{{Guest: true}}, slices.Clone(r.own)
		for i := range alone.Attempts {
			alone.Attempts[i].Team = 0
		}
		s.OwnCells = alone.Board(s.At, rank.Never).Rows[0].Cells
	}
	return s
}

// Limits on a replay's plot.
const (
	maxPlotted = 6
	maxPoints  = 600 // of a line
)

// Replay is [Contests.Scoreboard] with the history of some teams' ranks, given by their
// ids. With none it has the person's own, and those of the three that lead in the end.
func (cs *Contests) Replay(ctx context.Context, by account.Actor, id int64, q Query, teams []string) (p contestdb.Replay, err error) {
	r, err := cs.results(ctx, by, id, q)
	if err != nil {
		return p, err
	}
	p.Scoreboard = r.scoreboard(q.Minute)
	plot := func(team int) {
		if team >= 0 && !slices.Contains(p.Plotted, team) {
			p.Plotted = append(p.Plotted, team)
		}
	}
	for _, id := range teams {
		plot(slices.IndexFunc(r.Teams, func(t rank.Team) bool { return t.ID == id }))
	}
	if len(p.Plotted) == 0 {
		plot(p.Own)
		for _, row := range r.Board(p.Latest, r.freeze).Rows[:min(3, len(r.Teams))] {
			plot(row.Team)
		}
	}
	p.Plotted = p.Plotted[max(0, len(p.Plotted)-maxPlotted):]

	var moments []time.Duration
	last := contestdb.MinuteAfter(p.Latest)
	points := max(1, min(last, maxPoints))
	for i := range points + 1 {
		p.Minutes, moments = append(p.Minutes, i*last/points), append(moments, r.moment(i*last/points))
	}
	p.Ranks = r.History(p.Plotted, moments, r.freeze)
	return p, nil
}

// Reveal returns an ended contest's scoreboard to an admin, after some steps from the
// frozen one towards the final one. It changes nothing that others see.
func (cs *Contests) Reveal(ctx context.Context, by account.Actor, id int64, done int) (v contestdb.Reveal, err error) {
	c, err := cs.findEnded(ctx, by, id)
	if err != nil {
		return v, err
	}
	r, err := cs.gather(ctx, by, c, contestdb.Jury)
	if err != nil {
		return v, err
	}
	v.Scoreboard = r.shown
	v.Board, v.Steps = r.Reveal(c.Duration()-c.Freeze, done)
	v.At, v.Own, v.Done = v.Latest, -1, min(max(done, 0), len(v.Steps))
	return v, nil
}
