// Package runview draws the scores of solvers: their ranking, each run's boards,
// and the replay of each game.
package runview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/store/rundb"
	"github.com/contestarchive/contest-archive/templates/ui"
)

// rank returns the place of a run, which equal runs share.
func rank(k rundb.Ranking, r rundb.Run) int {
	return 1 + slices.IndexFunc(k.Runs, func(o rundb.Run) bool { return o.Unfinished == r.Unfinished && o.Moves == r.Moves })
}

func anyUnproved(k rundb.Ranking) bool {
	return slices.ContainsFunc(k.Runs, func(r rundb.Run) bool { return r.Unproved > 0 })
}

func gapWords(r rundb.Run) string {
	switch {
	case r.Unfinished == r.BoardCount:
		return "–"
	case r.Unproved > 0 && r.Gap > 0:
		return "≤ " + ui.Number(r.Gap)
	}
	return ui.Number(r.Gap)
}

// A band is one colour of the plot: the games whose gap is from low to high.
type band struct {
	class, label string
	low, high    int
}

var bands = []band{
	{"gap-0", "optimal", 0, 0}, {"gap-1", "+1", 1, 1}, {"gap-2", "+2", 2, 2}, {"gap-3", "+3 to 5", 3, 5}, {"gap-6", "+6 or more", 6, 1 << 30},
	{"gap-none", "unfinished", -1, -1},
}

// A segment is a band's part of a run's bar, measured in games.
type segment struct {
	band
	x, width int
}

func (s segment) words() string { return fmt.Sprint(s.label, ": ", ui.Counted(s.width, "game")) }

func segments(r rundb.Run) (parts []segment) {
	x := 0
	for _, b := range bands {
		s := segment{band: b, x: x}
		if b.low < 0 {
			s.width = r.Unfinished
		}
		for gap, games := range r.Gaps {
			if b.low <= gap && gap <= b.high {
				s.width += games
			}
		}
		if x += s.width; s.width > 0 {
			parts = append(parts, s)
		}
	}
	return parts
}

func plotWords(r rundb.Run) string {
	var words []string
	for _, s := range segments(r) {
		words = append(words, s.words())
	}
	return strings.Join(words, "; ")
}

// bestWords gives the length of a board's best game, or what is known of it.
func bestWords(b rundb.Board) string {
	if b.Proved() {
		return ui.Number(b.LowerBound)
	}
	return fmt.Sprint(b.LowerBound, "–", len(b.BestGame))
}

// RankingURL returns the address of the ranking that a run is in.
func RankingURL(r rundb.Run) string { return ui.SubmissionURL(r.SubmissionID) + "#runs" }

// RunURL returns the address of a run's page.
func RunURL(r rundb.Run) string { return fmt.Sprint("/runs/", r.ID) }

// ReplayURL returns the address of a run's game on one board.
func ReplayURL(r rundb.Run, board int) string { return fmt.Sprint(RunURL(r), "/boards/", board) }
