package web_test

import (
	"testing"

	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
)

func TestAnOpenAssignmentTurnsSuggestedEditsOff(t *testing.T) {
	const button, edited = "Suggest an edit", "i &lt;= n"
	c := newClass(t)
	c.save("/assignments", "opens", inHours(-1)).is(303)
	for _, p := range []*person{c.ana, c.outsider} {
		attempttest.Send(t, c.archive.Attempts, c.actors[p], "floodit", attempttest.Mendable())
	}
	c.ana.get("/attempts/1").is(200, "You can ask for a suggested edit from").lacks(button)
	c.ana.post("/attempts/1/suggestion").is(403)
	c.outsider.post("/attempts/2/suggestion").is(403) // or they could ask for a friend

	c.save("/assignments/1", "opens", inHours(-1), "allow_suggestions", "on").is(303)
	c.ana.get("/attempts/1").is(200, button)
	c.ben.post("/attempts/1/suggestion").is(404)
	c.ana.post("/attempts/1/suggestion").is(303)
	attempttest.Await(t, c.archive.Attempts, c.actors[c.ana], 1)
	c.ana.get("/attempts/1").is(200, edited, "all 2 tests").lacks(button)
	c.ana.post("/api/v1/attempts/1/suggestion").is(202, `"edits":[{"line":7`, `"state":"done"`)

	c.save("/assignments/1", "opens", inHours(-1)).is(303)
	c.ana.get("/api/v1/attempts/1").is(200).lacks("edits")
	c.setHour(4)
	c.ana.get("/attempts/1").is(200, edited)
	c.outsider.post("/attempts/2/suggestion").is(303)
}
