package intake_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink"
)

var (
	known   = solvers.All()
	flood   = floodit.Problem{}
	slither = slitherlink.Problem{}
)

func TestReadings(t *testing.T) {
	const board = "1\n2\n12\n21\n"
	thousands := "1111\n" + strings.Repeat("1\n1\n", 1111) // its count is a board too
	for _, test := range []struct {
		p          puzzle.Problem
		from, text string
		want, note string
	}{
		{flood, "", board, board, ""},
		{flood, "", "1.0,\n2.0,\n1,2.0\n2,1.00\n", board, "whole numbers that end in .0"},
		{flood, "", "Board\n12\n21\n", board, "the format bare"},
		{flood, "", "2\n12\n21\n", board, "the format bare"},
		{flood, "", "1221", board, "the format lines"},
		{flood, "", "2x2:0110,2\n", board, "the format tatham"},
		{flood, "", "\"2x2:0110,2\",,\n", board, "the format tatham"},
		{flood, "", "2x2:0110;２\n", board, "the format tatham"},
		{flood, "", "AB1\nBCA\nCAB\n", "1\n3\nAB1\nBCA\nCAB\n", "colours 1 to 6"},
		{flood, "bare", "1111\n1111\n2222\n2222\n", "1\n4\n1111\n1111\n2222\n2222\n", "the format bare"},
		{flood, "lines", "1221\n1221\n1221\n1221\n", "4\n" + strings.Repeat("2\n12\n21\n", 4), "the format lines"},
		{flood, "", replace("\n", "\r\n")(thousands), thousands, "CRLF"},
		{slither, "", "1\n1 1\n#—#\n｜？。\n#−#\n", "1\n1 1\n#-#\n|?.\n#-#\n", "full-width characters, long dashes"},
		{slither, "", "Today's puzzle:\nhttps://puzz.link/p?slither/1/1/3\n", "1\n1 1\n#.#\n.3.\n#.#\n", "the format puzzlink"},
	} {
		input, err := intake.Read(known, test.p, []byte(test.text), intake.Options{From: test.from})
		notes := strings.Join(input.Notes, " ")
		if err != nil || string(puzzle.Input(input.Cases...)) != test.want || !strings.Contains(notes, test.note) || test.note == "" && notes != "" {
			t.Errorf("%.60q gives %.60q, %q, %v; want %.60q, %q", test.text, puzzle.Input(input.Cases...), notes, err, test.want, test.note)
		}
	}
}

func TestDetect(t *testing.T) {
	for _, test := range []struct {
		name, text string
		want       puzzle.Problem
	}{
		{"floodit.in", slither.Describe().SampleInput, slither},
		{"a.in", "1\n3\n123\n12\n321\n", flood},
		{"a.in", "1\n2 1\n#-#-#\n|3.3|\n#-#-#\n", slither},
		{"a.in", "1\n2\n01\n12\n", flood},
		{"a.in", "2\n2\n12\n21\n", flood},
		{"a.in", "1111\n1111\n2222\n2222\n", flood},
		{"a.in", "4x3t0:b1323a3b13", slither},
		{"a.in", "https://puzz.link/p?slither/f/4/4/bah6262d", slither},
		{"a.in", "3 3\n123\n231\n312\n", flood},
		{"a.in", "12\n21\n12\n21\n", flood},
		{"slitherlink.in", "3 3\n123\n231\n312\n", slither},
		{"a.in", "2 3\n2 1 2\n1 0 1\n", slither},
		{"a.txt", "VALID\nINVALID\n", slither},
		{"Flood-It/a.in", "", flood},
		{"a.in", "", nil},
		{"README.md", "# Week 3\n\nDo both problems.\n\nGood luck!\n", nil},
		{"board.png", "\x89PNG\r\n\x1A\n", nil},
	} {
		if got, ok := intake.Open(known, []byte(test.text)).Detect(test.name); got != test.want || ok != (got != nil) {
			t.Errorf("%s, %.40q, is detected as %T, want %T", test.name, test.text, got, test.want)
		}
	}
}

func TestSpellings(t *testing.T) {
	c, err := puzzle.ParseCase(slither, "1 1 #-# |3. #-#")
	if err != nil {
		t.Fatal(err)
	}
	var formats []string
	for _, s := range intake.Spellings(slither, c) {
		formats = append(formats, s.Format)
		input, err := intake.Read(known, slither, []byte(s.Text), intake.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if lost := input.Cases[0].String() != c.String(); lost != (s.Note != "") {
			t.Errorf("%s gives back\n%swith the note %q", s.Format, input.Cases[0], s.Note)
		}
	}
	if want := []string{"contest", "bare", "puzzlink", "pzprv3", "clues"}; !slices.Equal(formats, want) {
		t.Errorf("a board too small for Loopy has the formats %q, want %q", formats, want)
	}
}
