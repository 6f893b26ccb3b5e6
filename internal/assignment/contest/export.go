package contest

import (
	"context"
	"io"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/clics"
	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/contestdb"
)

// CLICS is the format of a scoreboard object, which is no table.
var CLICS = table.Format{Name: "json", Title: "CLICS scoreboard", ContentType: "application/json"}

// Formats lists the formats of standings, the default first.
var Formats = []table.Format{table.CSV, table.XLSX, table.JSONLines, CLICS}

// FindFormat returns the format with a name, or the default for none.
func FindFormat(name string) (table.Format, error) {
	return typed.Choose("format", name, Formats, func(f table.Format) string { return f.Name })
}

// Export writes a contest's standings, and returns them. Unless the query has a view,
// they are the official ones: with every verdict for an admin.
func (cs *Contests) Export(ctx context.Context, by account.Actor, id int64, q Query, format table.Format, w io.Writer) (contestdb.Scoreboard, error) {
	if q.View == "" && by.Admin {
		q.View = contestdb.Jury
	} else if q.View == "" {
		q.View = contestdb.Official
	}
	s, err := cs.Scoreboard(ctx, by, id, q)
	switch {
	case err != nil:
		return s, err
	case format.Name == CLICS.Name:
		return s, clics.WriteScoreboard(w, s.Board, timesOf(s))
	}
	return s, s.WriteTable(w, format.New)
}

func timesOf(s contestdb.Scoreboard) clics.Times {
	c := s.Contest
	t := clics.Times{Now: c.Start.Add(s.At), Elapsed: s.At}
	if c.Elapsed > 0 {
		t.Started = c.Start
	}
	if c.Freeze > 0 && s.At >= c.Duration()-c.Freeze && c.Elapsed > 0 {
		t.Frozen = c.End.Add(-c.Freeze)
	}
	if s.At == c.Duration() {
		t.Ended, t.Thawed = c.End, c.Unfrozen
		if c.Imported && c.Freeze > 0 && s.Pending() == 0 {
			t.Thawed = c.End
		}
	}
	return t
}
