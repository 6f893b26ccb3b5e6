package clics

import (
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/contestarchive/contest-archive/internal/assignment/clics/clicstest"
	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/internal/errs"
)

func feed(text string) File {
	return File{"feed", func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }}
}

func standings(c Contest) string {
	var rows []string
	for _, row := range c.Board(c.Duration, rank.Never).Rows {
		rows = append(rows, fmt.Sprint(c.Teams[row.Team].Name, " ", row.Solved, "/", row.Penalty))
	}
	return strings.Join(append(rows, c.Notes...), ", ")
}

const asItEnds = "Owls 2/80, <b>Bats</b> 1/5, =Cats 0/0"

func TestLaterEventsChangeTheStandings(t *testing.T) {
	const batsUnsolved = "Owls 2/80, <b>Bats</b> 0/0, =Cats 0/0"
	for name, test := range map[string]struct{ events, want string }{
		"nothing":        {``, asItEnds},
		"other types":    {`{"type":"runs","data":{"score":"any"}}`, asItEnds},
		"a new name":     {`{"type":"teams","id":"3","data":{"id":"3","name":"x","display_name":" Big\u202e\nCats"}}`, "Owls 2/80, <b>Bats</b> 1/5, Big Cats 0/0"},
		"an old update":  {`{"type":"judgements","id":"e9","op":"update","data":{"id":"1","submission_id":"1","judgement_type_id":"WA"}}`, batsUnsolved},
		"an old delete":  {`{"type":"submissions","id":"4","op":"delete","data":{"id":"1"}}`, batsUnsolved},
		"a new delete":   {`{"type":"submissions","id":"1","data":null}`, batsUnsolved},
		"a rejudgement":  {`{"type":"judgements","id":"9","data":{"id":9,"submission_id":1,"judgement_type_id":"TLE"}}`, batsUnsolved},
		"one under way":  {`{"type":"judgements","id":"9","data":{"id":"9","submission_id":"1","judgement_type_id":null}}`, asItEnds},
		"one not taken":  {`{"type":"judgements","id":"9","data":{"id":"9","submission_id":"1","judgement_type_id":"WA","current":false}}`, asItEnds},
		"a judge error":  {`{"type":"judgements","id":"9","data":{"id":"9","submission_id":"1","judgement_type_id":"JE"}}`, batsUnsolved + ", there is no verdict for 1 attempt"},
		"a lost verdict": {`{"type":"judgements","id":"1","data":null}`, batsUnsolved + ", there is no verdict for 1 attempt"},
		"compile error":  {`{"type":"judgements","id":"2","data":{"id":"2","submission_id":"2","judgement_type_id":"CE"}}`, "Owls 2/60"},
		"no penalty":     {`{"type":"judgement-types","id":"WA","data":{"id":"WA","penalty":false,"solved":false}}`, "Owls 2/60"},
		"a hidden team":  {`{"type":"teams","id":"1","data":{"id":"1","hidden":true}}`, "<b>Bats</b> 1/5, =Cats 0/0, left out 1 hidden team"},
		"a hidden group": {`{"type":"teams","id":"1","data":{"id":"1","group_ids":["g"]}}` + "\n" + `{"type":"groups","id":"g","data":{"id":"g","hidden":true}}`, "<b>Bats</b> 1/5, =Cats 0/0, left out 1 hidden"},
		"a collection":   {`{"type":"teams","id":null,"data":[{"id":"2","name":"Bats"}]}`, "Bats 1/5, left out 3 attempts"},
		"too late":       {`{"type":"submissions","id":"4","data":{"id":"4","team_id":"1","problem_id":"maze","contest_time":"1:00:00"}}`, "<b>Bats</b> 1/5, Owls 1/30"},
		"too early":      {`{"type":"submissions","id":"2","data":{"id":"2","team_id":"1","problem_id":"sum","contest_time":"-0:00:01.5"}}`, "Owls 2/60"},
		"a new penalty":  {`{"type":"contests","op":"update","data":{"id":"cup","duration":"01:00:00","penalty_time":"0:07:00.000"}}`, "Owls 2/67"},
	} {
		if c, err := Read(t.Context(), feed(clicstest.Feed+test.events)); err != nil || !strings.HasPrefix(standings(c), test.want) {
			t.Errorf("%s: %s (%v), want %s", name, standings(c), err, test.want)
		}
	}
}

func TestAFeedAsPeopleSaveIt(t *testing.T) {
	want, _ := Read(t.Context(), feed(clicstest.Feed))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clicstest.Feed)
	for _, files := range [][]File{
		{feed("\uFEFF" + strings.ReplaceAll(clicstest.Feed, "\n", "\r\n\n"))}, {feed(wide)}, {feed(strings.TrimSpace(clicstest.Feed))},
		{feed(clicstest.Start), feed(clicstest.End)},
	} {
		if got, err := Read(t.Context(), files...); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v (%v)", got, err)
		}
	}
}

func TestAFeedThatStartsWithItsEndAndStopsEarlyGetsANote(t *testing.T) {
	cut := strings.Replace(clicstest.Start, `{"started":`, `{"ended":"2025-04-05T11:00:00.000+02","started":`, 1)
	c, err := Read(t.Context(), feed(cut))
	if err != nil || !strings.Contains(strings.Join(c.Notes, ""), "minute 10 of 60: check that it is not cut short") {
		t.Errorf("the notes are %q (%v)", c.Notes, err)
	}
}

func TestDamageIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		clicstest.Feed[:len(clicstest.Feed)-9]:        "feed, line 17: it is cut short",
		clicstest.Start + "\x00\n" + clicstest.End:    "feed, line 15: it is not JSON",
		clicstest.Start + `{"type":"teams"}`:          `line 15: the event has no "data"`,
		clicstest.Start + `{"type":"teams","data":7}`: `line 15: "data" cannot be a JSON number`,
		clicstest.Start + `{"type":"submissions","data":{"id":"9","problem_id":"sum","contest_time":"soon"}}`: `line 15: "soon" is not a time`,
		clicstest.Start + `{"type":"submissions","data":{"id":"9"}}`:                                          `line 15: a submission needs`,
		clicstest.Feed + `{"type":"contest","data":{"id":"other"}}`:                                           "add one at a time",
		strings.Split(clicstest.Start, `{"type":"sub`)[0]:                                                     "feed ends at line 8, before any team's first attempt",
		clicstest.Start + `{"type":"judgements","id":"e9","op":"delete","data":{}}`:                           `line 15: the object has no "id"`,
		"<contest>\n": "line 1: this is no event",
		"":            "has given no contest",
	} {
		if _, err := Read(t.Context(), feed(text)); errs.KindOf(err) != errs.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Wherever a feed is cut, it is refused, or tells only of the minutes that it has.
func TestNoCutFeedPassesForWhole(t *testing.T) {
	for size := range len(clicstest.Feed) - 1 {
		c, err := Read(t.Context(), feed(clicstest.Feed[:size]))
		if err == nil && (c.Known >= 51*time.Minute || !strings.Contains(standings(c), "feed ends at line")) {
			t.Fatalf("cut at byte %d, it knows %v: %s", size, c.Known, standings(c))
		}
	}
}

func TestAPackageWithPoints(t *testing.T) {
	fsys := fstest.MapFS{}
	for name, text := range map[string]string{
		"contest.yaml":     "id: 2025\nname: Olympiad\nstart_time: 2025-06-25T10:00:00+01\nduration: 5:00:00\nscoreboard_type: score\n",
		"problems.yaml":    "- {id: b, label: B, ordinal: 2, max_score: 50}\n- {id: a, label: A, ordinal: 1, max_score: 100}\n",
		"teams.json":       `[{"id":"z","name":"Zoe"}, {"id":"e","name":"Émile"}]`,
		"submissions.json": `[{"id":"1","team_id":"z","problem_id":"b","contest_time":"0:01:00"}]`,
		"judgements.json": `[{"id":"2","submission_id":"1","judgement_type_id":"WA","score":12.5,"start_time":"2025-06-25T12:00:00Z"},
			{"id":"1","submission_id":"1","judgement_type_id":"AC","score":50,"start_time":"2025-06-25T11:00:00Z"}]`,
		"accounts.yaml": "not: [read",
	} {
		fsys["olympiad/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	files, _ := Find(fsys)
	c, err := Read(t.Context(), files...)
	if err != nil || c.Start.UTC().Hour() != 9 || c.Teams[0].Name != "Émile" {
		t.Fatalf("%+v (%v)", c, err)
	}
	var got strings.Builder
	if err := WriteScoreboard(&got, c.Board(time.Hour, rank.Never), Times{Started: c.Start, Now: c.Start.Add(time.Hour), Elapsed: time.Hour}); err != nil {
		t.Fatal(err)
	}
	const want = `{"contest_time":"1:00:00.000","rows":[{"problems":[{"num_judged":0,"num_pending":0,"problem_id":"a","score":0},` +
		`{"num_judged":1,"num_pending":0,"problem_id":"b","score":12.5,"time":"0:01:00.000"}],"rank":1,"score":{"score":12.5,"time":"0:01:00.000"},"team_id":"z"},`
	if !strings.HasPrefix(got.String(), want) {
		t.Errorf("the scoreboard is %s", got.String())
	}

	fsys["olympiad/teams.json"].Data = []byte("[\n{\"id\":\"z\"},\n{\"id\"")
	if _, err := Read(t.Context(), files...); err == nil || err.Error() != "teams.json, line 3: it is cut short" {
		t.Errorf("got %v", err)
	}
}
