package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/store/boarddb"
)

// postWork posts a form as a case page's scripts do.
func (s *testSite) postWork(path, form string) testReply {
	s.t.Helper()
	return s.send(http.MethodPost, path, form, "Content-Type", "application/x-www-form-urlencoded", "Accept", "application/json")
}

func TestWorkIsCheckedBeforeItIsBelieved(t *testing.T) {
	s := newTestSite(t)
	s.upload("problem=floodit", "1\n2\n12\n23\n")
	s.upload("problem=slitherlink", "1\n1 1\n#.#\n.?.\n#.#\n")

	for _, scenario := range []struct {
		path, form string
		status     int
		want       string
	}{
		{"/boards/1/games", "submitter=Ada&moves=2", 400, "not finished after 1 move"},
		{"/boards/1/hints", "moves=2", 200, `"colour":3`},
		{"/boards/1/hints", "moves=!", 400, "not a colour"},
		{"/boards/2/hints", "lines=h9.9", 400, "not a segment of this board"},
		{"/boards/2/check", "lines=h1.1", 200, `"valid":false`},
		{"/boards/2/check", "lines=h1.1+h2.1+v1.1+v1.2", 200, `"valid":true`},
		{"/boards/2/submissions", "lines=c1.1", 400, "not a segment"},
		{"/boards/2/submissions", "lines=up", 400, "not a place"},
		{"/boards/1/submissions", "lines=h1.1", 404, "cannot be drawn on"},
	} {
		s.postWork(scenario.path, scenario.form).is(scenario.status).has(scenario.want)
	}
	s.get("/problems/floodit/best").has("No saved games")
	if ids, _ := s.listed(""); len(ids) != 2 {
		t.Errorf("refused work left submissions %v", ids)
	}
}

func TestGamesBelongToTheBoardsContent(t *testing.T) {
	s := newTestSite(t)
	s.upload("problem=floodit", "1\n2\n12\n23\n")
	s.postWork("/boards/1/games", "submitter=Slow&moves=423").is(201).has(`"id":1`)
	s.postWork("/boards/1/games", "submitter=Zo%C3%AB&moves=23").is(201).has(`"id":2`)
	s.postWork("/boards/1/games", "submitter=Zo%C3%AB&moves=23").is(201).has(`"id":2`)
	s.postWork("/boards/1/games", "submitter=Later&moves=23").is(201)
	s.stop()
	s.start()

	cases := fmt.Sprint("/submissions/", s.upload("problem=floodit", "2 1 5 2 12 23").ID, "/cases/")
	const saved = " 31 Mar 2026, 12:00 UTC "
	s.get(cases + "2").has("Greedy 2 Zoë" + saved + "2 Later" + saved + "2 Slow" + saved + "3")
	s.get(cases+"2?game=1&step=1").has("Slow’s game", "colour 4 gains 0 tiles")
	s.get(cases + "1?game=1").is(404)
	s.get("/problems/floodit/best").has("Zoë").lacks("Slow", "Later")

	s.get(cases+"2?game=2").has("Erase Zoë’s game", "/boards/1/games/2/erase")
	s.post("/boards/2/games/2/erase").is(404)
	s.post("/boards/1/games/2/erase").is(200).lacks("Zoë’s", ">Zoë<")
	s.get("/problems/floodit/best").has("Later").lacks("Zoë")
}

func TestRecordsArePaged(t *testing.T) {
	s := newTestSite(t)
	for side := 1; side <= 26; side++ { // a board of one colour takes no move
		s.upload("problem=floodit", fmt.Sprintf("1\n%d\n%s", side, strings.Repeat(strings.Repeat("1", side)+"\n", side)))
		s.postWork(fmt.Sprintf("/boards/%d/games", side), fmt.Sprintf("submitter=player-%d.", side)).is(201)
	}
	s.get("/problems/floodit/best").has("player-26.", "player-2.", `href="?cursor=Mg"`).lacks("player-1.")
	s.get("/problems/floodit/best?cursor=Mg").has("player-1.").lacks("player-2.", "Older")
}

func TestEverySavedGameCanBeFound(t *testing.T) {
	s := newTestSite(t)
	s.upload("problem=floodit", "1\n2\n12\n23\n")
	for i := 1; i <= 11; i++ {
		s.get("/boards/1").lacks("More games")
		s.postWork("/boards/1/games", fmt.Sprintf("submitter=player-%d.&moves=23", i)).is(201)
	}
	s.get("/boards/1").has("player-10.", "More games are saved", "/boards/1?games=all#solutions").lacks(">player-11.</a>")
	s.get("/boards/1?game=11").has(">player-11.</a>", "/games/11/erase").lacks("More games")
	s.get("/boards/1?games=all").has(">player-11.</a>", "/boards/1/search?games=all").lacks("More games")
}

func TestAPlayerCannotPassForTheArchive(t *testing.T) {
	s := newTestSite(t)
	s.upload("problem=floodit", "1\n2\n12\n23\n")

	// A game from an older archive keeps its name.
	b, err := s.archive.Boards.Board(t.Context(), 1)
	if err == nil {
		_, err = s.archive.Boards.AddGame(t.Context(), account.Keeper, b, boarddb.Game{Name: "Best game", Moves: []byte{2, 3}})
	}
	if err != nil {
		t.Fatal(err)
	}
	s.get("/boards/1").has("Best game (a player)")
	s.get("/problems/floodit/best").has("Best game (a player)")
}

func TestADrawingSentTwiceIsStoredOnce(t *testing.T) {
	s := newTestSite(t)
	s.upload("problem=slitherlink", "1\n1 1\n#.#\n.?.\n#.#\n")
	s.get("/boards/1").has(`name="form_key"`)
	for range 2 {
		s.postWork("/boards/1/submissions", "form_key=K&lines=h1.1").is(201).has(`"id":2`)
	}
}
