package score

import (
	"fmt"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/text/wording"
	"github.com/contestarchive/contest-archive/store/rundb"
)

// How many boards a text names.
const (
	listedUnfinished = 20
	listedWorst      = 5
)

// Text words a score for a terminal, unfinished games first.
func (s Score) Text() string {
	var text strings.Builder
	line := func(label, format string, args ...any) {
		fmt.Fprintf(&text, "  %-11s %s\n", label, fmt.Sprintf(format, args...))
	}
	fmt.Fprintln(&text, s.Name)
	sorted := worstFirst(s.Boards)
	unfinished, finished := sorted[:s.Unfinished], sorted[s.Unfinished:]
	if s.Unfinished > 0 {
		line("unfinished", "%s of %s", wording.Number(s.Unfinished), wording.Counted(s.BoardCount, "game"))
		for _, b := range unfinished[:min(s.Unfinished, listedUnfinished)] {
			line("", "board %d: %s", b.Number, b.Remark)
		}
		if s.Unfinished > listedUnfinished {
			line("", "and %s more, which --json lists", wording.Number(s.Unfinished-listedUnfinished))
		}
	}

	line("total", "%s on %s", wording.Counted(s.Moves, "move"), wording.Counted(s.BoardCount, "board"))
	if s.Unproved == 0 {
		line("best", "%s, proved", wording.Counted(s.BestMoves, "move"))
	} else {
		line("best", "at least %s: not proved on %s, where the lower bound stands in", wording.Counted(s.BestMoves, "move"), wording.Counted(s.Unproved, "board"))
	}
	if len(finished) > 0 {
		line("gap", "%s", s.gapText(finished))
		line("optimal", "%s%s of %s", s.ifUnproved("at least "), wording.Number(s.Optimal), wording.Counted(s.BoardCount, "game"))
	}
	if s.CPUMS > 0 {
		line("time", "%s of processor time", time.Duration(s.CPUMS)*time.Millisecond)
	}

	label := "worst"
	for _, b := range finished[:min(len(finished)-s.Optimal, listedWorst)] {
		line(label, "board %d: %s", b.Number, b.Summary())
		label = ""
	}
	return text.String()
}

func (s Score) ifUnproved(words string) string {
	if s.Unproved == 0 {
		return ""
	}
	return words
}

func (s Score) gapText(finished []rundb.Board) string {
	best := 0
	for _, b := range finished {
		best += b.LowerBound
	}
	text := s.ifUnproved("at most ") + wording.Counted(s.Gap, "move")
	if s.Gap > 0 && best > 0 {
		text += fmt.Sprintf(" (%.2f%%, %.2f a board)", 100*float64(s.Gap)/float64(best), float64(s.Gap)/float64(len(finished)))
	}
	if s.Unfinished > 0 {
		text += " in the " + wording.Counted(len(finished), "finished game")
	}
	return text
}

// Text words the comparison, for the score of a name.
func (c Comparison) Text(name string) string {
	text := fmt.Sprintf("%s against %s\n  %s, %s, %s\n", name, c.Name,
		wording.Counted(c.Wins, "win"), wording.Counted(c.Ties, "tie"), wording.Counted(c.Losses, "loss"))
	if c.Pairs == 0 {
		return text
	}
	text += fmt.Sprintf("  mean difference %+.3f moves a board", c.MeanDifference)
	if c.Pairs < c.Wins+c.Ties+c.Losses {
		text += fmt.Sprintf(" on the %s that both finish", wording.Number(c.Pairs))
	}
	if c.Interval == nil {
		return text + "\n"
	}
	low, high := c.Interval[0], c.Interval[1]
	verdict := "these boards do not show that either is shorter"
	switch {
	case high < 0:
		verdict = name + " is shorter"
	case low > 0:
		verdict = c.Name + " is shorter"
	}
	return text + fmt.Sprintf(", 95%% confidence interval %+.3f to %+.3f\n  %s\n", low, high, verdict)
}
