package web_test

import (
	"image/gif"
	"net/http"
	"strings"
	"testing"
)

func TestCasePages(t *testing.T) {
	s := newTestSite(t, doubling{})
	s.upload("problem=floodit", floodSample.SampleInput)
	s.upload("problem=slitherlink", slitherSample.SampleInput)
	s.upload("problem=slitherlink", "https://puzz.link/p?slither/5/5/i1di20cgdc7a")
	s.upload("problem=doubling", "1\n21\n")
	s.upload("problem=floodit", "7x2:01234501123450,9")

	const game, drawing, blank, plain = "/submissions/1/cases/1", "/submissions/2/cases/2", "/submissions/3/cases/1", "/submissions/4/cases/1"
	for _, scenario := range []struct {
		path   string
		status int
		want   string
	}{
		{game, 200, "Start: 1 of 36 tiles flooded."},
		{game, 200, "123423334521433123543621324343234156\n"}, // in the format of one board a line
		{game + "?step=2", 200, "Move 2 of 12: colour 4 gains 5 tiles"},
		{game + "?step=99", 200, "The board is one colour"},
		{game + "?step=-1", 200, "Start:"},
		{game + "?step=two", 400, "Step must be a whole number"},
		{game + "?judgement=1", 200, `href="/submissions/1/cases/2?judgement=1"`},
		{game + "?judgement=2", 404, "has no judgement 2"},
		{game + "?game=7", 404, "no saved game 7"},
		{game + "?game=best", 404, "has not been found yet"},
		{game + "?moves=343212351463", 200, "The list is the greedy game"},
		{game + "?moves=[3,+4,+3,+2,+4]", 200, "move 5 breaks the tie rule"},
		{game + "?moves=３，４，３，４", 200, "Move 4 of 4: colour 4"},
		{game + "?moves=39", 200, "move 2 plays a colour that the game does not have"},
		{game + "?moves=3432123514631", 200, "move 13 comes after the board is one colour"},
		{game + "?moves=3-4", 400, `value="3-4"`},
		{game + "/board.svg?step=1", 200, `class="flood"`},
		{game + "/thumbnail.svg", 200, "<svg"},
		{game + "/replay.gif?moves=-", 400, "not a colour"},
		{"/submissions/1/cases/5", 404, "submission 1 has 4 cases"},
		{game, 200, "6 × 6 ·"},
		{"/submissions/5/cases/1", 200, "7 wide, 2 high ·"},
		{"/boards/1?step=12", 200, "Move 12 of 12"},
		{"/boards/99", 404, "no board 99"},

		{drawing, 200, "The line comes to a dead end at the dot in row 6, column 5."},
		{drawing + "/board.svg", 200, `d="M20 0h0M20 20h0M60 100h0M80 100h0"`},
		{drawing + "/replay.gif", 404, "not a game"},
		{blank, 200, "a puzzle to solve, not a failed solution"},
		{blank, 200, `href="https://puzz.link/p?slither/5/5/`},
		{blank + "?show=reasoning&step=1", 200, "Step 1 of"},
		{"/problems/slitherlink/best", 200, "verdict=valid"},

		{plain, 200, "Input Copy 1 21 Output Copy 42"},
		{plain + "/board.svg", 404, "no picture"},
		{plain + "/thumbnail.svg", 404, "no picture"},
		{plain + "/search", 404, "no search"},
	} {
		s.get(scenario.path).is(scenario.status).has(scenario.want).lacks(" style=", "<style")
	}

	animation, err := gif.DecodeAll(strings.NewReader(s.get(game + "/replay.gif").is(http.StatusOK).body))
	if err != nil || len(animation.Image) != 13 {
		t.Errorf("the animation is %v, %v; want the start and 12 moves", animation, err)
	}
}

func TestAPageGrowsWithTheBoardPlusTheMoves(t *testing.T) {
	s := newTestSite(t)
	board := "1\n128\n" + strings.Repeat(strings.Repeat("12", 64)+"\n"+strings.Repeat("21", 64)+"\n", 64)
	s.upload("problem=floodit", board)
	for moves, query := range map[int]string{254: "?step=127", 2000: "?moves=" + strings.Repeat("3", 2000)} {
		if size := len(s.get("/submissions/1/cases/1" + query).is(http.StatusOK).body); size > 50*128*128+400*moves {
			t.Errorf("the page of %d moves has %d bytes", moves, size)
		}
	}
}

func TestACaseShowsWhereTheProgramIsWrong(t *testing.T) {
	s := newTestSite(t)
	s.post("/api/v1/submissions", "input", floodSample.SampleInput, "answer", strings.Replace(floodSample.SampleOutput, "2 2 4", "2 2 5", 1)).is(201)
	s.get("/submissions/1/cases/1").is(200).
		has("Wrong answer", "2 2 <mark>4</mark> 2", "2 2 <mark>5</mark> 2", `href="/submissions/1">Back to the diagnosis`)
	s.get("/submissions/1/cases/2").is(200).lacks("Your program")
	s.get("/boards/1").is(200).lacks("Your program")

	s.post("/api/v1/submissions", "input", "202\n"+strings.Repeat("2\n12\n21\n", 202), "answer", strings.Repeat("3\n1 1 0 0 0 0\n", 202)).is(201)
	s.get("/submissions/2/cases/200").is(200).has("<mark>3</mark>")
	s.get("/submissions/2/cases/201").is(200).has("wrong in 202 cases and may be wrong here").lacks("<mark>")
}

func TestACaseHasOneVerdict(t *testing.T) {
	s := newTestSite(t)
	s.post("/api/v1/submissions", "input", floodSample.SampleInput, "answer", strings.Replace(floodSample.SampleOutput, "2 2 4", "2 2 5", 1)).is(201)
	s.post("/api/v1/submissions", "input", slitherSample.SampleInput, "answer", slitherSample.SampleOutput).is(201)
	s.upload("problem=slitherlink", slitherSample.SampleInput)
	for path, header := range map[string]string{
		"/submissions/1/cases/1": "Case 1 of 4 Wrong answer 6 × 6",
		"/submissions/1/cases/2": "Case 2 of 4 Right in this case",
		"/submissions/2/cases/2": "Accepted 5 × 5",
		"/submissions/3/cases/2": "Invalid 5 × 5",
	} {
		s.get(path).is(200).has(header).lacks("`", " --")
	}
	s.get("/submissions/1/cases/1").lacks("Solved")
	s.get("/submissions/2/cases/2").lacks("Invalid")
}
