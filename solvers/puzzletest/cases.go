package puzzletest

import (
	"context"
	"slices"
	"testing"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func checkPicture(t *testing.T, c puzzle.Case, j puzzle.Judgement) {
	drawer, ok := c.(puzzle.Drawer)
	if !ok {
		return
	}
	picture := drawer.Draw()
	cells := j.Width * j.Height
	if picture.Width != j.Width || picture.Height != j.Height || len(picture.Labels) != cells ||
		picture.Colours != nil && len(picture.Colours) != cells {
		t.Errorf("the picture does not fit a board of %d × %d:\n%s", j.Width, j.Height, c)
	}
	if !slices.IsSortedFunc(picture.Lines, func(a, b []puzzle.Place) int { return len(b) - len(a) }) {
		t.Errorf("the largest line is not first:\n%s", c)
	}

	sketcher, ok := c.(puzzle.Sketcher)
	if !ok {
		return
	}
	if same, err := sketcher.Sketch(slices.Concat(picture.Lines...)); err != nil || same.String() != c.String() {
		t.Errorf("sketching a case's own segments gives %v, %v, for\n%s", same, err, c)
	}
	if blank, err := sketcher.Sketch(nil); err != nil || !puzzle.IsBlank(blank) {
		t.Errorf("sketching nothing gives %v, %v", blank, err)
	}
	if _, err := sketcher.Sketch([]puzzle.Place{{Part: puzzle.Horizontal, Row: 1, Column: j.Width + 1}}); err == nil {
		t.Errorf("a segment off the board was sketched on\n%s", c)
	}
}

func checkFaults(t *testing.T, c puzzle.Case, j puzzle.Judgement) {
	explainer, ok := c.(puzzle.Explainer)
	if !ok {
		return
	}
	var kinds []string
	for _, fault := range explainer.Faults() {
		kinds = append(kinds, fault.Kind)
		if fault.Message == "" {
			t.Errorf("a fault %q has no message, in\n%s", fault.Kind, c)
		}
		for _, place := range fault.Places {
			if place.Row < 1 || place.Row > j.Height+1 || place.Column < 1 || place.Column > j.Width+1 {
				t.Errorf("a fault lies off the board, at %v, in\n%s", place, c)
			}
		}
	}
	slices.Sort(kinds)
	if kinds = slices.Compact(kinds); !slices.Equal(kinds, slices.Sorted(slices.Values(j.Faults))) {
		t.Errorf("the faults are %q, and the judgement has %q, in\n%s", kinds, j.Faults, c)
	}
	if (len(kinds) > 0) != (j.Verdict == puzzle.Invalid) {
		t.Errorf("the verdict is %s, with the faults %q, in\n%s", j.Verdict, kinds, c)
	}
}

func checkReplay(t *testing.T, c puzzle.Case, j puzzle.Judgement) {
	player, ok := c.(puzzle.Player)
	if ok != (j.Trace != nil) {
		t.Fatalf("a case has a trace exactly when it is a Player:\n%s", c)
	}
	if !ok {
		return
	}
	replay, err := player.Replay(j.Trace)
	if err != nil || !replay.Finished || len(replay.Steps) != len(j.Trace) {
		t.Fatalf("the trace %v does not finish the game (%v) on\n%s", j.Trace, err, c)
	}
	joined := make([]int, len(j.Trace)+1)
	for _, step := range replay.Joined {
		joined[step]++
	}
	held := replay.Start
	for i, step := range replay.Steps {
		if held += step.Gained; step.Flooded != held || step.Gained != joined[i+1] || step.Gained != step.Gains[step.Colour-1] {
			t.Errorf("move %d, %+v, disagrees with the frames of\n%s", i+1, step, c)
		}
	}
	if held != j.Width*j.Height {
		t.Errorf("the game ends with %d cells held, on\n%s", held, c)
	}
	if _, err := player.Replay(slices.Concat(j.Trace, []byte{1})); err == nil {
		t.Errorf("a move after the end was played on\n%s", c)
	}
	if _, err := player.Replay([]byte{byte(replay.Colours + 1)}); err == nil {
		t.Errorf("a colour that the game lacks was played on\n%s", c)
	}
}

func checkSearch(t *testing.T, c puzzle.Case) {
	if hinter, ok := c.(puzzle.Hinter); ok {
		if hint, err := hinter.Hint(t.Context(), puzzle.Attempt{}); err != nil || hint.Message == "" {
			t.Errorf("the first hint is %+v, %v, for\n%s", hint, err, c)
		}
	}
	searcher, ok := c.(puzzle.Searcher)
	if !ok {
		return
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, ctx := range []context.Context{stopped, t.Context()} {
		finding, err := searcher.Search(ctx, puzzle.SearchOptions{})
		if err != nil {
			t.Fatalf("the search fails: %v, for\n%s", err, c)
		}
		if (finding.BestGame == nil) == (finding.Solutions == nil) {
			t.Fatalf("a finding has exactly one part, not %+v", finding)
		}
		if err := searcher.Verify(finding); err != nil {
			t.Errorf("a case refuses its own finding: %v, for\n%s", err, c)
		}
		if ctx.Err() == nil && !finding.Proved() {
			t.Errorf("a finished search proves nothing for\n%s", c)
		}
		checkRedrawn(t, c, finding)
	}
	if searcher.Verify(puzzle.Finding{}) == nil {
		t.Error("an empty finding was verified")
	}
}

func checkRedrawn(t *testing.T, c puzzle.Case, finding puzzle.Finding) {
	redrawer, ok := c.(puzzle.Redrawer)
	if !ok || finding.Solutions == nil {
		return
	}
	for _, rows := range finding.Boards {
		if solved, err := redrawer.Redraw(rows); err != nil || solved.Judge().Verdict != puzzle.Valid {
			t.Errorf("the solution %q is not valid (%v)", rows, err)
		}
	}
}
