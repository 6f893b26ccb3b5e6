package slitherlink_test

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink"
)

func multiplicity(solutions int) puzzle.Multiplicity {
	return []puzzle.Multiplicity{puzzle.None, puzzle.One, puzzle.Several}[min(solutions, 2)]
}

// searchSheet searches, and checks the finding with both Verify and the model.
func searchSheet(t rapid.TB, s sheet, options puzzle.SearchOptions) puzzle.Finding {
	t.Helper()
	f, err := s.board().Search(context.Background(), options)
	if err == nil {
		err = s.board().Verify(f)
	}
	if err != nil {
		t.Fatalf("%v, for\n%v", err, s)
	}
	for _, rows := range f.Boards {
		if !sheetOf(rows...).valid() {
			t.Fatalf("this is no solution:\n%v", sheetOf(rows...))
		}
	}
	return f
}

func TestSearchCounts(t *testing.T) {
	for _, test := range []struct {
		name, rows string
		want       puzzle.Multiplicity
	}{
		{"one empty cell", "#.# .?. #.#", puzzle.One},
		{"no clues", "#.#.# .?.?. #.#.#", puzzle.Several},
		{"a blank drawing is no solution", "#.#.# .0.0. #.#.#", puzzle.None},
		{"zeros with room for a loop", "#.#.#.# .0.?.?. #.#.#.#", puzzle.One},
		{"the clue 4", "#.#.# .4.?. #.#.#", puzzle.One},
		{"a second loop is not allowed", "#.#.#.#.#.# .4.?.?.?.?. #.#.#.#.#.#", puzzle.One},
		{"clues that need two loops", "#.#.#.# .4.?.4. #.#.#.#", puzzle.None},
	} {
		if got := searchSheet(t, sheetOf(test.rows), puzzle.SearchOptions{}).Count; got != test.want {
			t.Errorf("%s: %s, want %s", test.name, got, test.want)
		}
	}
}

func TestSearchAgreesWithEnumeration(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		s := smallSheets.Draw(t, "board")
		solutions := s.solutions()
		if got, want := searchSheet(t, s, puzzle.SearchOptions{}).Count, multiplicity(len(solutions)); got != want {
			t.Fatalf("%s, want %s", got, want)
		}

		f := searchSheet(t, s, puzzle.SearchOptions{Explain: true})
		if want := multiplicity(len(solutions)); f.Count != want || f.Closest != (want != puzzle.None) {
			t.Fatalf("explained: %+v, want %s", f.Solutions, want)
		}
		if again := searchSheet(t, s, puzzle.SearchOptions{Explain: true}); !reflect.DeepEqual(f, again) {
			t.Fatalf("%+v, then %+v", f.Solutions, again.Solutions)
		}
		for _, solution := range solutions {
			if s.distance(solution) < s.distance(sheetOf(f.Boards[0]...)) {
				t.Fatalf("this is closer than %q:\n%v", f.Boards[0], solution)
			}
		}
		if f.Count != puzzle.None {
			return
		}
		if len(s.keeping(f.Conflict).solutions()) > 0 {
			t.Fatalf("the clues %v can all hold", f.Conflict)
		}
		for n, spare := range f.Conflict {
			if len(s.keeping(slices.Delete(slices.Clone(f.Conflict), n, n+1)).solutions()) == 0 {
				t.Fatalf("the conflict %v does not need %v", f.Conflict, spare)
			}
		}
	})
}

// Boards too large to enumerate are where walls and learning do their work. Each
// has a known loop, so it has a solution no further from a drawing than that loop.
func TestSearchMendsLargerBoards(t *testing.T) {
	cases, err := puzzle.Generate(slitherlink.Problem{}, puzzle.Recipe{Seed: 1, Cases: 30, Width: 20, Height: 17})
	if err != nil {
		t.Fatal(err)
	}
	random, mended := rand.New(rand.NewPCG(1, 1)), 0
	for _, c := range cases {
		loop := sheetOfCase(c)
		if !loop.valid() {
			continue
		}
		for range random.IntN(8) {
			removeClues(loop, random)
		}
		s, cells, segments := loop.clone(), loop.points("?"), loop.points("-|.")
		s.toggleCell(cells[random.IntN(len(cells))])
		s.toggle(segments[random.IntN(len(segments))])
		f := searchSheet(t, s, puzzle.SearchOptions{Explain: true})
		if !f.Closest || s.distance(sheetOf(f.Boards[0]...)) > s.distance(loop) {
			t.Errorf("%+v, for\n%v", f.Solutions, s)
		}
		mended++
	}
	if mended < 5 {
		t.Errorf("only %d boards were tried", mended)
	}
}

// keeping returns a blank board with only these of the clues.
func (s sheet) keeping(clues []puzzle.Place) sheet {
	kept := blankSheet(len(s[0])/2, len(s)/2)
	for _, clue := range clues {
		p := pointOf(clue)
		kept[p.row][p.column] = s[p.row][p.column]
	}
	return kept
}

func TestSearchStops(t *testing.T) {
	b := blankSheet(puzzle.MaxSide, puzzle.MaxSide).board()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	f, err := b.Search(ctx, puzzle.SearchOptions{Explain: true, Progress: func(puzzle.Finding) { cancel() }})
	if err != nil || f.Count != puzzle.Unknown || len(f.Boards) != 1 || f.Closest || b.Verify(f) != nil {
		t.Errorf("stopped after one solution: %s with %d boards, closest %v, error %v", f.Count, len(f.Boards), f.Closest, err)
	}
	if f, err = b.Search(ctx, puzzle.SearchOptions{}); err != nil || f.Count != puzzle.Unknown || f.Boards == nil {
		t.Errorf("stopped at once: %+v, %v", f.Solutions, err)
	}
}

func TestSearchRefusesStrategy(t *testing.T) {
	if _, err := blankSheet(1, 1).board().Search(t.Context(), puzzle.SearchOptions{Strategy: "beam"}); err == nil {
		t.Error("no error")
	}
}

func TestVerifyRefuses(t *testing.T) {
	const clues = "#.#.#.# .3.?.?. #.#.#.#"
	short, long := []string{"#-#-#.#", "|3.?|?.", "#-#-#.#"}, []string{"#-#-#-#", "|3.?.?|", "#-#-#-#"}
	one := func(rows ...string) *puzzle.Solutions {
		return &puzzle.Solutions{Count: puzzle.One, Boards: [][]string{rows}}
	}
	for _, test := range []struct {
		name, rows string
		solutions  *puzzle.Solutions
	}{
		{"nothing", clues, nil},
		{"a strange count", clues, &puzzle.Solutions{Count: "many"}},
		{"too few boards", clues, &puzzle.Solutions{Count: puzzle.Several, Boards: [][]string{short}}},
		{"too many boards", clues, &puzzle.Solutions{Count: puzzle.One, Boards: [][]string{short, long}}},
		{"one board twice", clues, &puzzle.Solutions{Count: puzzle.Several, Boards: [][]string{short, short}}},
		{"no rows", clues, one()},
		{"a long row", clues, one("#-#-#.#", "|3.?|?..", "#-#-#.#")},
		{"a changed clue", clues, one("#-#.#.#", "|4|?.?.", "#-#.#.#")},
		{"a segment lying across", clues, one("#|#-#.#", "|3.?|?.", "#-#-#.#")},
		{"an open loop", clues, one("#-#-#.#", "|3.?.?.", "#-#-#.#")},
		{"the closest of none", clues, &puzzle.Solutions{Count: puzzle.None, Closest: true}},
		{"a conflict off the board", clues, &puzzle.Solutions{Count: puzzle.None, Conflict: []puzzle.Place{{Part: puzzle.Cell, Row: 9, Column: -1}}}},
		{"a conflict with no clue", clues, &puzzle.Solutions{Count: puzzle.None, Conflict: []puzzle.Place{{Part: puzzle.Cell, Row: 1, Column: 2}}}},
		{"none, of a valid drawing", sheetOf(long...).String(), &puzzle.Solutions{Count: puzzle.None}},
		{"one, but not the valid drawing", sheetOf(long...).String(), one(short...)},
	} {
		if sheetOf(test.rows).board().Verify(puzzle.Finding{Solutions: test.solutions}) == nil {
			t.Errorf("%s: accepted", test.name)
		}
	}
}
