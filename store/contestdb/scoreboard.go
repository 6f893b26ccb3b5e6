package contestdb

import (
	"time"

	"github.com/contestarchive/contest-archive/internal/assignment/rank"
)

// A View says whose attempts a scoreboard has, and which verdicts it shows.
type View string

// The views.
const (
	Official View = "official" // the contest's own teams, as anyone may see them
	Sittings View = "sittings" // the same, with people who sat it afterwards
	Jury     View = "jury"     // the contest's own teams with every verdict, for admins
)

// A Scoreboard is a contest's board as one person may see it.
type Scoreboard struct {
	Contest Contest
	rank.Board
	View View
	// Clock is the one that the board follows: a sitting's, or else the contest's.
	Clock Clock
	// At is the moment that is shown, and Latest the last that the person may see.
	At, Latest time.Duration
	Frozen     bool // it hides the verdicts from Contest.HidesFrom on

	// Own is the person's own team, or -1. OwnCells has their work, frozen or not.
	Own      int
	OwnCells []rank.Cell
}

// Final reports whether the board is of the whole contest, with no attempt pending.
func (s Scoreboard) Final() bool { return s.At == s.Contest.Duration() && s.Pending() == 0 }

// MinuteAfter returns the first whole minute at or after a moment. A scoreboard that is
// asked for at that minute shows all that happened up to the moment.
func MinuteAfter(t time.Duration) int { return rank.Minute(t + time.Minute - 1) }

// A Replay is a scoreboard with the history of some teams' ranks.
type Replay struct {
	Scoreboard
	Minutes []int
	Plotted []int   // teams
	Ranks   [][]int // of each of those, at each of the minutes
}

// A Reveal is a frozen scoreboard after some steps of revealing it.
type Reveal struct {
	Scoreboard
	Steps []rank.Step
	Done  int
}
