package web_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
)

func TestThePageTheAPIAndAnExportShareTheirFilters(t *testing.T) {
	s := newTestSite(t)
	s.upload("name=Spiral.in&submitter=Zo%C3%AB&tag=week+3,ties", floodSample.SampleInput)
	s.setClock("2026-03-31T23:30:00Z")
	s.upload("name=100%25_sure.in&submitter=%E6%9D%8E&note=from+the+final", slitherSample.SampleInput)
	s.setClock("2026-04-02T08:00:00Z")
	s.upload("problem=floodit&name=broken.in&tag=Ties", shortRow)
	s.post("/api/v1/submissions", "name", "mine", "input", floodSample.SampleInput, "answer", "1").is(201)

	for query, want := range map[string][]int64{
		"":                        {4, 3, 2, 1},
		"tag=ties&verdict=solved": {1},
		"q=李":                     {2},
		"since=2026-04-01&until=2026-04-01&tz=+10:00": {2},
	} {
		values, _ := url.ParseQuery(query)
		if got, _ := s.listed(values.Encode()); !slices.Equal(got, want) {
			t.Errorf("%s lists %v, want %v", query, got, want)
		}
		page, export := s.get("/submissions?"+values.Encode()).is(200), s.get("/api/v1/export?format=jsonl&"+values.Encode())
		for id := range int64(5) {
			shown, exported := strings.Contains(page.body, fmt.Sprintf(`"/submissions/%d"`, id)), strings.Contains(export.body, fmt.Sprintf(`{"id":%d,`, id))
			if wanted := slices.Contains(want, id); shown != wanted || exported != wanted {
				t.Errorf("%s: #%d shown %v, exported %v", query, id, shown, exported)
			}
		}
	}
}

func TestDatesAgreeWithTheReadersZone(t *testing.T) {
	s := newTestSite(t)
	s.setClock("2026-03-31T23:30:00Z")
	s.upload("name=late.in", floodSample.SampleInput)
	s.get("/submissions").has("31 Mar 2026, 23:30 UTC")
	s.send("GET", "/submissions?since=2026-04-01", "", "Cookie", "tz=Australia%2FBrisbane").
		has("late.in", "1 Apr 2026, 09:30", "/api/v1/export?format=csv&amp;since=2026-04-01&amp;tz=Australia%2FBrisbane")
	s.send("GET", "/problems/floodit", "", "Cookie", "tz=Australia%2FBrisbane").has("1 Apr: 1 submission")
	s.send("GET", "/submissions", "", "Cookie", "tz=nowhere").is(200).has("23:30 UTC")
}

func TestPagesNeitherSkipNorRepeat(t *testing.T) {
	s := newTestSite(t)
	for range 7 {
		s.upload("", floodSample.SampleInput) // all in one millisecond
	}
	var all []int64
	for cursor, pages := "", 0; pages == 0 || cursor != ""; pages++ {
		var ids []int64
		ids, cursor = s.listed("limit=3&cursor=" + cursor)
		all = append(all, ids...)
		s.upload("", floodSample.SampleInput)
	}
	if !slices.Equal(all, []int64{7, 6, 5, 4, 3, 2, 1}) {
		t.Errorf("listed %v", all)
	}
	s.get("/submissions?limit=3&problem=floodit").has("Older", "problem=floodit")
}

func TestHidingIsUndone(t *testing.T) {
	s := newTestSite(t)
	for range 3 {
		s.upload("tag=oops", floodSample.SampleInput)
	}
	s.post("/submissions/hide", "id", "1", "id", "3", "filters", "tag=oops").is(200).has("Hid 2 submissions", "Undo")
	for query, want := range map[string][]int64{"": {2}, "hidden=only": {3, 1}, "hidden=include": {3, 2, 1}} {
		if got, _ := s.listed(query); !slices.Equal(got, want) {
			t.Errorf("%q lists %v", query, got)
		}
	}
	s.get("/problems/floodit").has("1 submission ", "oops (1)")
	s.get("/submissions/1").is(200).has("Hidden", "Bring back")

	s.post("/submissions/hide", "id", "2", "id", "99").is(404)
	s.post("/submissions/hide", "filters", "").is(400).has("Choose at least one")
	s.post("/submissions/hide", "id", "1", "id", "3", "do", "show", "filters", "").is(200)
	s.get("/problems/floodit").has("3 submissions", "oops (3)")
}

func TestProblemStatistics(t *testing.T) {
	s := newTestSite(t)
	for _, try := range [][2]string{{"Ana", "1"}, {"ana", floodSample.SampleOutput}, {"Bo", "2"}} {
		s.post("/api/v1/submissions", "submitter", try[0], "input", floodSample.SampleInput, "answer", try[1]).is(201)
	}
	s.upload("problem=floodit&submitter=Cy", shortRow)
	s.upload("", slitherSample.SampleInput)
	s.get("/problems/floodit").has("4 submissions", "Solved 3", "Malformed 1", "People who tried it 3",
		"Outputs accepted 1 of 3", "People who solved it 1 of 2", "31 Mar: 4 submissions", "Side 6: 12.0 moves, over 3 boards")
	s.get("/problems/slitherlink").has("The commonest faults", "Dead end 1").lacks("Moves against")
}

func TestAnEmptyHistorySaysWhy(t *testing.T) {
	s := newTestSite(t)
	s.upload("name=late", floodSample.SampleInput)
	s.get("/submissions?q=late,").has("No submission matches", "fewer words").lacks("Export")
	s.get("/submissions?since=2026-04-02&until=2026-04-01").has("is after").lacks("fewer")
	s.get("/submissions?erased=1").lacks("erased")
	s.post("/submissions/hide", "id", "1")
	s.get("/submissions").has("Every submission is hidden", "hidden=only").lacks("No submissions yet")
	s.get("/").has("Every submission is hidden").lacks("Nothing here yet")
}

func TestBlankPuzzlesAreCountedAndFilteredApart(t *testing.T) {
	s := newTestSite(t)
	s.upload("name=blank.in", "https://puzz.link/p?slither/5/5/i1di20cgdc7a\n")
	s.upload("name=drawn.in", "1\n1 1\n#-#\n|?.\n#-#\n")
	s.get("/problems/slitherlink").has("Puzzle 1", "Invalid 1", "blank=only").lacks("No loop")
	s.get("/submissions?blank=only").has("blank.in").lacks("drawn.in")
	s.get("/submissions?verdict=invalid").has("drawn.in", "blank=exclude&amp;format=csv").lacks("blank.in")
}
