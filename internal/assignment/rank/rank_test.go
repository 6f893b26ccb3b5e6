package rank

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
)

// Times are drawn in thirds of a minute from a short contest, so that ties and edges are common.
const (
	tick     = 20 * time.Second
	duration = 15 * tick
)

func drawTime(t *rapid.T) time.Duration {
	return time.Duration(rapid.IntRange(-1, 16).Draw(t, "time")) * tick
}

func drawContest(t *rapid.T) Contest {
	c := Contest{Rules: rapid.SampledFrom([]Rules{ICPC, IOI}).Draw(t, "rules"), Penalty: rapid.IntRange(0, 2).Draw(t, "penalty"), Duration: duration}
	for range rapid.IntRange(1, 6).Draw(t, "teams") {
		c.Teams = append(c.Teams, Team{Guest: rapid.IntRange(0, 4).Draw(t, "guest") == 4})
	}
	c.Problems = slices.Repeat([]Problem{{MaxPoints: 0.3}}, rapid.IntRange(1, 3).Draw(t, "problems"))
	for range rapid.IntRange(0, 40).Draw(t, "attempts") {
		c.Attempts = append(c.Attempts, Attempt{
			Team: rapid.IntRange(0, len(c.Teams)-1).Draw(t, "team"), Problem: rapid.IntRange(0, len(c.Problems)-1).Draw(t, "problem"),
			Time: drawTime(t), Verdict: Verdict(rapid.IntRange(0, 3).Draw(t, "verdict")), Points: float64(rapid.IntRange(0, 3).Draw(t, "tenths")) / 10,
		})
	}
	SortAttempts(c.Attempts)
	return c
}

// A modelTeam is a team's result, worked out from the wording of the rules.
type modelTeam struct {
	solved, penalty, last, tenths, pending int
	solvedAt, pendingAt                    map[int]time.Duration
}

func modelOf(c Contest, team int, at, freeze time.Duration) modelTeam {
	m := modelTeam{solvedAt: map[int]time.Duration{}, pendingAt: map[int]time.Duration{}}
	for problem := range c.Problems {
		own := slices.DeleteFunc(slices.Clone(c.Attempts), func(a Attempt) bool {
			return a.Team != team || a.Problem != problem || a.Time < 0 || a.Time > at || a.Time >= c.Duration
		})
		known := func(a Attempt) bool { return a.Verdict != Pending && a.Time < freeze }
		solve := slices.IndexFunc(own, func(a Attempt) bool {
			return known(a) && (c.Rules == ICPC && a.Verdict == Accepted || c.Rules == IOI && a.Points == 0.3)
		})
		if solve >= 0 {
			own, m.solvedAt[problem] = own[:solve+1], own[solve].Time
		}
		best, rejected := 0, 0
		for _, a := range slices.Backward(own) {
			if !known(a) {
				m.pending, m.pendingAt[problem] = m.pending+1, a.Time
			} else if best = max(best, int(a.Points*10+0.5)); a.Verdict == Rejected {
				rejected++
			}
		}
		if c.Rules == IOI {
			m.tenths += best
		} else if solve >= 0 {
			minute := int(own[solve].Time.Seconds()) / 60
			m.solved, m.penalty, m.last = m.solved+1, m.penalty+minute+rejected*c.Penalty, max(m.last, minute)
		}
	}
	return m
}

func (m modelTeam) beats(o modelTeam) bool {
	return slices.Compare([]int{-m.tenths, -m.solved, m.penalty, m.last}, []int{-o.tenths, -o.solved, o.penalty, o.last}) < 0
}

func TestBoardsAgreeWithTheModel(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		c, at, freeze := drawContest(t), drawTime(t), rapid.SampledFrom([]time.Duration{Never, 9 * tick}).Draw(t, "freeze")
		board := c.Board(at, freeze)
		for i, row := range board.Rows {
			m, rank, first := modelOf(c, row.Team, at, freeze), 1, map[int]bool{}
			for problem := range m.solvedAt {
				first[problem] = !c.Teams[row.Team].Guest
			}
			for other, team := range c.Teams {
				o := modelOf(c, other, at, freeze)
				if team.Guest {
					continue
				} else if o.beats(m) {
					rank++
				}
				for problem, own := range m.solvedAt {
					theirs, has := o.solvedAt[problem]
					if !has {
						theirs, has = o.pendingAt[problem]
					}
					first[problem] = first[problem] && (!has || own <= theirs)
				}
			}
			got := fmt.Sprint(row.Rank, row.Penalty, row.Points, row.Pending())
			if want := fmt.Sprint(rank, m.penalty, float64(m.tenths)/10, m.pending); got != want || row.Solved != len(m.solvedAt) {
				t.Fatalf("team %d has rank, penalty, points and pending %s, want %s; solved %d", row.Team, got, want, row.Solved)
			}
			for problem, cell := range row.Cells {
				if cell.First != first[problem] {
					t.Fatalf("team %d, problem %d: first is %t", row.Team, problem, cell.First)
				}
			}
			if i > 0 && m.beats(modelOf(c, board.Rows[i-1].Team, at, freeze)) {
				t.Fatalf("row %d beats the one above it", i)
			}
		}
	})
}

func TestAHistoryHasTheBoardsRanks(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		c, freeze, moments := drawContest(t), drawTime(t), []time.Duration{0, time.Minute, 3 * time.Minute, duration}
		for i, at := range moments {
			for _, row := range c.Board(at, freeze).Rows {
				if got := c.History([]int{row.Team}, moments, freeze)[0][i]; got != row.Rank {
					t.Fatalf("team %d at %v has rank %d, want %d", row.Team, at, got, row.Rank)
				}
			}
		}
	})
}

func TestARevealGoesFromTheBottomToTheFinalBoard(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		c, freeze := drawContest(t), drawTime(t)
		final := c.tally(duration, Never)
		before, steps := c.Reveal(freeze, 0)
		if !reflect.DeepEqual(before, c.Board(duration, freeze)) {
			t.Fatal("it does not start from the frozen board")
		}
		for done, step := range steps {
			var lowest Step
			for _, row := range before.Rows {
				for problem, cell := range slices.Backward(row.Cells) {
					if cell.Pending != final[row.Team].Cells[problem].Pending {
						lowest = Step{row.Team, problem}
					}
				}
			}
			if step != lowest {
				t.Fatalf("step %d is %v, want %v", done, step, lowest)
			}
			before, _ = c.Reveal(freeze, done+1)
		}
		if !reflect.DeepEqual(before, c.Board(duration, Never)) {
			t.Fatal("it does not end in the final board")
		}
	})
}
