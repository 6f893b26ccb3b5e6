package api

import (
	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/huntdb"
)

// A Hunt is a stress test that someone asked for.
type Hunt struct {
	ID            int64           `json:"id"`
	State         attemptdb.State `json:"state"`
	Name          string          `json:"name"`
	CreatedAt     string          `json:"created_at"`
	InputCount    int             `json:"input_count,omitempty"` // tried so far, while it runs
	WaitingReason string          `json:"waiting_reason,omitempty"`
	Rules         string          `json:"rules,omitempty"`
	// Report adds the fields of `archive stress --json`, once it is done.
	*tester.Report
}

// HuntOf returns the JSON of a hunt.
func HuntOf(d huntdb.Details) Hunt {
	h := Hunt{
		ID: d.ID, State: d.State, Name: d.Name, CreatedAt: table.FormatTime(d.Created),
		InputCount: d.Progress.Tested, WaitingReason: d.WaitingReason, Rules: d.Rules,
	}
	if d.State == attemptdb.Done {
		h.Report = &d.Report
		h.Tests = List(h.Tests)
	}
	return h
}
