package slitherlink_test

import (
	"bytes"
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/testing/public"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink"
)

var (
	puzzlesFlag = flag.String("puzzles", "", "a `file` of more puzzles to time, in any format that the archive reads")
	peerFlag    = flag.String("peer", "", "a `command` to time too: it reads the contest's format, and prints none, one or several for each board")
)

func readBoards(t testing.TB, path string) []puzzle.Case {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	input, err := intake.Read(nil, slitherlink.Problem{}, text, intake.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return input.Cases
}

func readCollection(t testing.TB, name string) []puzzle.Case {
	t.Helper()
	return readBoards(t, public.Files(t, "slitherlink/"+name)[0])
}

func TestCollection(t *testing.T) {
	published := readCollection(t, "solved.in")
	for n, c := range readCollection(t, "puzzles.in") {
		f := searchSheet(t, sheetOfCase(c), puzzle.SearchOptions{})
		if f.Count != puzzle.One || sheetOf(f.Boards[0]...).distance(sheetOfCase(published[n])) != 0 {
			t.Errorf("puzzle %d: %s, or not the published loop", n+1, f.Count)
		}
	}
	for n, c := range readCollection(t, "no-published-loop.in") {
		want := puzzle.One
		if n+1 == 12 {
			want = puzzle.Several
		}
		if got := searchSheet(t, sheetOfCase(c), puzzle.SearchOptions{}).Count; got != want {
			t.Errorf("puzzle %d with no published loop: %s, want %s", n+1, got, want)
		}
	}
}

// BenchmarkSearch solves and counts whole sets of puzzles on one goroutine.
func BenchmarkSearch(b *testing.B) {
	collection := func(b *testing.B) []puzzle.Case {
		return append(readCollection(b, "puzzles.in"), readCollection(b, "no-published-loop.in")...)
	}
	b.Run("collection", func(b *testing.B) { timeSearches(b, collection(b)) })
	b.Run("fifth-of-clues-removed", func(b *testing.B) { timeSearches(b, spoil(collection(b), removeClues)) })
	b.Run("one-clue-wrong", func(b *testing.B) { timeSearches(b, spoil(collection(b), changeClue)) })
	if *puzzlesFlag != "" {
		b.Run("puzzles", func(b *testing.B) { timeSearches(b, readBoards(b, *puzzlesFlag)) })
	}
}

func spoil(cases []puzzle.Case, change func(sheet, *rand.Rand)) []puzzle.Case {
	random := rand.New(rand.NewPCG(1, 1))
	for n, c := range cases {
		s := sheetOfCase(c)
		change(s, random)
		cases[n] = s.board()
	}
	return cases
}

func removeClues(s sheet, random *rand.Rand) {
	for _, p := range s.points("01234") {
		if random.IntN(5) == 0 {
			s[p.row][p.column] = '?'
		}
	}
}

func changeClue(s sheet, random *rand.Rand) {
	clues := s.points("0123")
	p := clues[random.IntN(len(clues))]
	s[p.row][p.column] = '0' + (s[p.row][p.column]+1+byte(random.IntN(3)))%4
}

func timeSearches(b *testing.B, cases []puzzle.Case) {
	var (
		contestSized []time.Duration
		slowest      time.Duration
		counts       = make([]string, len(cases))
		fits         = make([]bool, len(cases))
	)
	for n, c := range cases {
		fits[n] = contestSize(c)
	}
	for b.Loop() {
		for n, c := range cases {
			start := time.Now()
			f, _ := c.(puzzle.Searcher).Search(context.Background(), puzzle.SearchOptions{})
			took := time.Since(start)
			if slowest = max(slowest, took); fits[n] {
				contestSized = append(contestSized, took)
			}
			counts[n] = string(f.Count)
		}
	}
	ours := b.Elapsed() / time.Duration(b.N)
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
	if slices.Sort(contestSized); len(contestSized) > 0 {
		b.ReportMetric(contestSized[len(contestSized)/2].Seconds()*1000, "median-contest-size-ms")
	}
	if command := strings.Fields(*peerFlag); len(command) > 0 {
		peer := exec.CommandContext(b.Context(), command[0], command[1:]...)
		peer.Stdin = bytes.NewReader(puzzle.Input(cases...))
		start := time.Now()
		output, err := peer.Output()
		theirs := time.Since(start)
		answers := strings.Fields(string(output))
		if err != nil || len(answers) != len(counts) {
			b.Fatalf("the peer gave %d answers for %d boards, with the error %v", len(answers), len(counts), err)
		}
		for n, answer := range answers {
			if answer != counts[n] {
				b.Errorf("board %d: %s, but the peer says %s", n+1, counts[n], answer)
			}
		}
		b.ReportMetric(theirs.Seconds(), "peer-s")
		b.ReportMetric(theirs.Seconds()/ours.Seconds(), "times-faster")
	}
}

// BenchmarkExplain times what a page asks for, on each contest-size puzzle in turn.
func BenchmarkExplain(b *testing.B) {
	cases := slices.DeleteFunc(readCollection(b, "puzzles.in"), func(c puzzle.Case) bool { return !contestSize(c) })
	for _, bench := range []struct {
		name string
		ask  func(*slitherlink.Board)
	}{
		{"hint", func(board *slitherlink.Board) { _, _ = board.Hint(b.Context(), puzzle.Attempt{}) }},
		{"deduce", func(board *slitherlink.Board) { board.Deduce(b.Context()) }},
	} {
		b.Run(bench.name, func(b *testing.B) {
			var slowest time.Duration
			for b.Loop() {
				for _, c := range cases {
					start := time.Now()
					bench.ask(c.(*slitherlink.Board))
					slowest = max(slowest, time.Since(start))
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(cases)), "mean-ms")
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
		})
	}
}

func contestSize(c puzzle.Case) bool {
	j := c.Judge()
	return j.Width <= 20 && j.Height <= 20
}
