package web_test

import (
	"net/http"
	"testing"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// finishSearch stores a board's real finding, after a change that stands for a
// search that was stopped.
func (s *testSite) finishSearch(id int64, change func(puzzle.Finding)) {
	s.t.Helper()
	board, err := s.archive.Boards.Board(s.t.Context(), id)
	if err != nil {
		s.t.Fatal(err)
	}
	finding, err := board.Case.(puzzle.Searcher).Search(s.t.Context(), puzzle.SearchOptions{Explain: true})
	if err != nil {
		s.t.Fatal(err)
	}
	if change != nil {
		change(finding)
	}
	if err := s.archive.Searches.Restore(s.t.Context(), board, nil, finding); err != nil {
		s.t.Fatal(err)
	}
}

func TestAPageClaimsOnlyWhatIsProved(t *testing.T) {
	const open, closed = "1\n1 2\n#-#.#\n|?.?.\n#-#.#\n", "1\n1 2\n#-#.#\n|?|?.\n#-#.#\n"
	for _, scenario := range []struct {
		problem, input string
		change         func(puzzle.Finding)
		want, never    string
	}{
		{"floodit", floodSample.SampleInput, nil, "Best game 9 moves Proved optimal", "Best game found"},
		{"floodit", floodSample.SampleInput, func(f puzzle.Finding) { f.Optimal, f.LowerBound, f.Review = false, 7, nil },
			"no game is shorter than 7. Not every move could be reviewed.", "ptimal"},
		{"slitherlink", open, nil, "Add 1 segment (dashed). These clues have several solutions.", "solution found"},
		{"slitherlink", open, func(f puzzle.Finding) { f.Closest = false }, "The closest solution found", "only solution"},
		{"slitherlink", closed, nil, "Another solution", "only solution"},
		{"slitherlink", closed, func(f puzzle.Finding) { f.Count, f.Boards = puzzle.Unknown, f.Boards[:1] },
			"stopped before it could count", "The only solution"},
		{"slitherlink", "1\n1 2\n#-#.#\n|3.0.\n#-#.#\n", nil, "These clues have no solution.", "Add "},
	} {
		s := newTestSite(t)
		s.upload("problem="+scenario.problem, scenario.input)
		s.finishSearch(1, scenario.change)
		s.get("/submissions/1/cases/1").is(http.StatusOK).has(scenario.want).lacks(scenario.never)
	}
}

func TestSearchFormsLeadBackToTheirPage(t *testing.T) {
	s := newTestSite(t)
	s.upload("problem=floodit", "1\n2\n12\n23\n")
	s.postWork("/boards/1/games", "submitter=Ada&moves=423").is(http.StatusCreated)

	s.post("/submissions/1/cases/1/search?game=1").is(http.StatusOK).has("Ada’s game", "Waiting for its turn")
	s.get("/boards/1").has("Find the best game")
	s.post("/boards/1/search/cancel?game=1").is(http.StatusOK).has("Ada’s game", "was cancelled")
}

func TestASearchThatStoppedShortCanRunAgain(t *testing.T) {
	s := newTestSite(t)
	s.upload("problem=floodit", floodSample.SampleInput)
	s.finishSearch(1, func(f puzzle.Finding) { f.Optimal, f.LowerBound = false, 7 })
	const board, stoppedShort = "/api/v1/boards/1/analysis", `"state":"done","moves":[3,4,3,4,2,3,1,6,5],"lower_bound":7`
	s.get("/boards/1").has("Best game found", "Search again", "/boards/1/search?again=true")
	s.send(http.MethodPost, board, "").has(stoppedShort)

	// What was found outlives an attempt that is cancelled.
	s.post("/boards/1/search?again=true").has("Waiting for its turn")
	s.send(http.MethodDelete, board, "").has(stoppedShort)

	s.send(http.MethodPost, board+"?again=true", "").has(`"state":"pending"`)
	s.runSearches()
	s.await(board, `"state":"done"`) // its progress may be optimal sooner
	s.send(http.MethodPost, board+"?again=true", "").has(`"state":"done"`, `"optimal":true`)
	s.get("/boards/1").lacks("Search again")
}
