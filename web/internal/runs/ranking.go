package runs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/contestarchive/contest-archive/internal/score"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/rundb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/ui"
)

const (
	runsPerPage  = 100
	runsCompared = 4 // board by board, which still fits a phone
)

// A ranking is the runs that start from the same tile, the best first.
type ranking struct {
	runs []rundb.Run
	// games[i] holds the games of run i on the page's cases, for the first few runs.
	games [][]rundb.Board
}

// Rankings draws runs on the page of their submission.
type Rankings struct{ Runs *score.Runs }

// Section draws the runs of a submission for its page, which shows these cases.
// It is nil if there are none. The page needs runs.css.
func (rs Rankings) Section(ctx context.Context, s submissiondb.Submission, cases []submissiondb.Case) (templ.Component, error) {
	all, err := rs.Runs.Ranking(ctx, s.ID, paging.Request{Limit: runsPerPage})
	if err != nil || len(all.Rows) == 0 || len(cases) == 0 {
		return nil, err
	}
	var rankings []ranking
	for _, r := range all.Rows {
		i := slices.IndexFunc(rankings, func(k ranking) bool { return k.runs[0].Start == r.Start })
		if i < 0 {
			i, rankings = len(rankings), append(rankings, ranking{})
		}
		k := &rankings[i]
		if k.runs = append(k.runs, r); len(k.games) < runsCompared && i < runsCompared {
			games, err := rs.Runs.Boards(ctx, r, cases[0].Number-1, len(cases))
			if err != nil {
				return nil, err
			}
			k.games = append(k.games, games)
		}
	}
	return section(rankings, all.Next != ""), nil
}

// rank returns the place of a run, which equal runs share.
func (k ranking) rank(r rundb.Run) int {
	return 1 + slices.IndexFunc(k.runs, func(o rundb.Run) bool { return o.Unfinished == r.Unfinished && o.Moves == r.Moves })
}

func (k ranking) anyUnproved() bool {
	return slices.ContainsFunc(k.runs, func(r rundb.Run) bool { return r.Unproved > 0 })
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
