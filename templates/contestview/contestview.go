// Package contestview draws contests: the list, a scoreboard with its messages and
// sittings, the replay, the reveal and the import.
package contestview

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/contestdb"
	"github.com/contestarchive/contest-archive/templates/ui"
)

func page(title string, scripts ...string) ui.Page {
	return ui.Page{Title: title, Styles: []string{"archive.css", "contests.css"}, Scripts: scripts}
}

// replayPage is a page with the controls of a game's replay.
func replayPage(title string) ui.Page {
	return ui.Page{Title: title, Styles: []string{"archive.css", "board.css", "contests.css"}, Scripts: []string{"contest-replay.js"}}
}

// address returns the address of one of a scoreboard's pages, in the same view.
func address(s contestdb.Scoreboard, page string) string {
	return ui.WithQuery(ui.ContestURL(s.Contest.ID)+page, url.Values{"view": {string(s.View)}})
}

func points(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// length writes a time such as "4 h 59 min". A minute that has begun counts.
func length(d time.Duration) string {
	const day = 24 * 60
	switch minutes := contestdb.MinuteAfter(d); {
	case minutes >= 2*day:
		return ui.Counted(minutes/day, "day")
	case minutes < 60:
		return fmt.Sprint(minutes, " min")
	case minutes%60 == 0:
		return fmt.Sprint(minutes/60, " h")
	default:
		return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
	}
}

func left(c contestdb.Clock) string { return length(c.Duration()-c.Elapsed) + " left" }

// stateOf returns the tone and the words of a contest's badge.
func stateOf(c contestdb.Contest, clock contestdb.Clock) (tone, text string) {
	switch {
	case clock.Phase == assignmentdb.Upcoming:
		return "open", "Not started"
	case clock.Phase == assignmentdb.Open:
		return "good", left(clock)
	case c.Frozen():
		return "warn", "Ended, still frozen"
	}
	return "quiet", "Ended"
}

func rulesOf(c contestdb.Contest) string {
	if c.Rules == rank.IOI {
		return "IOI rules"
	}
	return fmt.Sprintf("ICPC rules, %d min penalty", c.Penalty)
}

func subjectOf(p rank.Problem) string {
	if p.Name == "" {
		return p.Label
	}
	return p.Label + ": " + p.Name
}

// Banner tells of a contest that a person is in now, with the latest message that is not their own question.
func Banner(c contestdb.Contest, messages []contestdb.Message) ui.Banner {
	clock := c.Clock
	if c.Sitting != nil && c.Phase == assignmentdb.Past {
		clock = c.Sitting.Clock
	}
	b := ui.Banner{Link: ui.Link{Text: c.Title, URL: ui.ContestURL(c.ID)}, Text: left(clock)}
	if i := slices.IndexFunc(messages, func(m contestdb.Message) bool { return m.Answer != "" }); i >= 0 && messages[i].Question == "" {
		b.Text += " · Announcement: " + messages[i].Answer
	} else if i >= 0 {
		b.Text += " · A question has been answered: " + messages[i].Question
	}
	return b
}
