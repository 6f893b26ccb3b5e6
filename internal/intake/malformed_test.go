package intake_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/testing/pack"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func TestMalformedFilesNameTheCause(t *testing.T) {
	for _, test := range []struct {
		p          puzzle.Problem
		text, want string
	}{
		{flood, "", "the file is empty"},
		{flood, "\xFF\xFE", "only a byte order mark"},
		{flood, " \r\n\u200B\n", "the file is empty"},
		{flood, "%PDF-1.4\n", "a PDF"},
		{flood, "\x89PNG\r\n\x1A\n", "a picture"},
		{flood, "\x7FELF\x02", "a compiled program"},
		{flood, "\x01\x02\x03\x04\x05", "a binary file"},
		{flood, `{\rtf1\ansi 1\par}`, "rich text"},
		{flood, "<!DOCTYPE html>\n<p>1", "a web page"},
		{flood, string(pack.Zip("a.in", "1")), "an archive of files"},
		{flood, string(pack.Zip("[Content_Types].xml", "", "word/document.xml", "")), "an office document"},
		{flood, string(pack.Zip("xl/workbook.xml", "<")), "damaged"},
		{flood, string(pack.Gzip([]byte("1\n1\n1\n"))[:20]), "this .gz file is damaged"},
		{flood, "t = int(input())\n", "source code"},
		{slither, "package main\n", "source code"},
		{flood, "3\n1 1 1 0 0 0\n", "an output of Flood-It, not an input"},
		{slither, "valid\n", "an output of Slitherlink, not an input"},
		{slither, flood.Describe().SampleInput, "looks like a Flood-It input"},
		{slither, "2x2:0159,3", "looks like a Flood-It input"},
		{flood, slither.Describe().SampleInput[:100], "looks like a Slitherlink input"},
		{flood, "https://puzz.link/p?slither/1/1/3", "looks like a Slitherlink input"},
		{flood, "1111\n1111\n2222\n2222\n", "1 case (one board without its header) with --from bare, or 4 cases (one board a line) with --from lines"},
		{flood, "1\n20\n1.23457E+19\n", "a spreadsheet has rewritten this"},
		{flood, "12345\n1234\n54321\n", "line 2, column 5, case 1: a row of 4 tiles where 5 were expected"},
		{slither, "pzprv3\nmashu\n1\n1\n1\n", "line 2, column 1, case 1: the file is for another kind of puzzle"},
		{flood, "1234\n4\n" + strings.Repeat("1221\n", 4), "1234 cases announced, 1 found"},

		{flood, "1\n123\n231\n312\n", "line 2, column 1, case 1: the board's side is missing"},

		// A format with no header must not fit by accident.
		{flood, "1234\n2314\n3124\n1111\n\n1234\n2314\n3124\n1112\n", "boards between blank lines, which need a first line"},
		{flood, "Test\n1234\n2314\n3124\n", "“Test” could be a title or colours"},
		{flood, "A,B,C\n1,2,3\n2,3,1\n", "“ABC” could be a title or colours: delete that line, or keep it with --from bare"},
		{flood, "1,2,,2,2\n2,1,,1,1\n,,,,\n1,2,,2,2\n2,1,,1,3\n", "line 1 has an empty cell"},
		{flood, string(workbook(t, "1\t2\t3\n2\t\t1\t3\n1\t2\t3\n")), "line 2 has an empty cell"},
		{slither, "Puzzle 1: slither/1/1/3\nPuzzle 2: slither/1/1/2\n", "line 2, column 1"},

		// Nothing that might be data is left out as a title.
		{flood, "test", "line 1, column 1: the number of cases expected, found 't'"},
		{flood, "hello\nworld\n", "the number of cases expected"},
		{flood, "1O\n2\n12\n21\n", "line 1, column 2: the number of cases expected, found 'O'"},
		{flood, strings.Repeat("a1", 13) + "\n1a1a\n", "line 1, column 27, case 1: a line of 26 tiles"},
		{slither, "https://puzz.link/p?mashu/1/1/0\nhttps://puzz.link/p?slither/1/1/3\n", "line 1, column 21, case 1: the URL is for another"},
		{flood, "1\n1\n1\nSample Output\n0\n", "more follows from line 4"},

		// The place is in the text as it is seen, whatever was tidied.
		{flood, "\uFEFFTitle\r\n\r\n```\r\n1\r\n2\r\n  \u200B１, 0\r\n", "line 6, column 7, case 1: there is no colour 0"},
		{flood, encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))("1\r2\r12\r2é\r"), "line 4, column 2, case 1: a colour expected, found 'é'"},
		{flood, string(workbook(t, "1\n2\n\n1\t2\n2\t0\n")), "line 5, column 3, case 1: there is no colour 0"},
	} {
		_, err := intake.Read(known, test.p, []byte(test.text), intake.Options{})
		if _, ok := errors.AsType[*puzzle.InputError](err); !ok || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.60q gives the error %v, want %q", test.text, err, test.want)
		}
	}
}

func TestATitleIsNeverABoardNorHoldsOne(t *testing.T) {
	const boards = "123231312\n\n123231311\n"
	for _, test := range []struct {
		p           puzzle.Problem
		title, data string
	}{
		{flood, "pc19\n", boards},
		{flood, "Day1\n", "A23231312123231B\nA23231312123231C\n"},
		{flood, "Problem12\n", "1232313121232311\n1232313121232312\n"},
		{flood, "A ", "3x3:012120201,4\n2x2:0123,4\n"},
		{slither, "Puzzle 1: ", "https://puzz.link/p?slither/4/4/bah6262d\nhttps://puzz.link/p?slither/5/5/i1di20cgdc7a\n"},
		{slither, "Try this one ", "4x3t0:b1323a3b13"},
	} {
		input, err := intake.Read(known, test.p, []byte(test.title+test.data), intake.Options{})
		if err != nil || len(input.Cases) != len(strings.Fields(test.data)) || !strings.Contains(input.Notes[0], "line 1, “"+strings.TrimSpace(test.title)+"”") {
			t.Errorf("%q gives %d cases, the notes %q and %v", test.title+test.data, len(input.Cases), input.Notes, err)
		}
	}
}

func TestValidate(t *testing.T) {
	for text, want := range map[string]string{
		"1\n2\n12\n21":       "line 4, column 3, case 1: a final newline expected",
		"1\n2\n12\n21\n\n":   "line 5, column 1: the end of the input expected in the contest's exact format, found a blank line",
		"1\n\n2\n12\n21\n":   "line 2, column 1, case 1: '2' expected in the contest's exact format, found a blank line",
		"1 \n2\n12\n21\n":    "line 1, column 2: the end of the line expected in the contest's exact format, found a space",
		"1\r\n2\n12\n21\n":   "found a carriage return character",
		"1\n02\n12\n21\n":    "line 2, column 1, case 1: '2' expected in the contest's exact format, found a leading zero",
		"1\n2x2\n12\n21\n":   "line 2, column 2, case 1: the end of the line expected",
		"1\n2\n12\n27\n":     "colour 7, where the contest allows colours 1 to 6",
		"\uFEFF1\n1\n1\n":    "found a byte order mark",
		"12\n21\n":           "found the format bare",
		"21\n" + "1\n1\n":    "21 cases, where the contest allows at most 20 cases",
		"\x1F\x8B\x08\x00\n": "a .gz file",
	} {
		if err := intake.Validate(known, flood, []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v, want %q", text, err, want)
		}
	}
	for _, p := range known {
		if err := intake.Validate(known, p, []byte(p.Describe().SampleInput)); err != nil {
			t.Error(err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, p := range known {
		for _, h := range slices.Concat(habits...) {
			f.Add([]byte(h.change(p.Describe().SampleInput)))
		}
	}
	f.Add(workbook(f, "1\n1\n1\n"))
	f.Add(pack.Gzip([]byte("Title\n2x2:0123,4\nslither/1/1/3")))
	f.Fuzz(func(t *testing.T, data []byte) {
		intake.Open(known, data).Detect("")
		for _, p := range known {
			input, err := intake.Read(known, p, data, intake.Options{})
			if intake.Validate(known, p, data) == nil && (err != nil || input.Notes != nil || !bytes.Equal(puzzle.Input(input.Cases...), data)) {
				t.Fatalf("a valid input gives the notes %q and %v", input.Notes, err)
			}
			if err == nil || errors.Is(err, unpack.ErrTooLarge) {
				continue
			}
			malformed, ok := errors.AsType[*puzzle.InputError](err)
			if !ok {
				t.Fatalf("the error is a %T: %v", err, err)
			}
			text, _ := intake.Open(known, data).Text()
			if lines := strings.Split(string(text), "\n"); malformed.Line > 0 && malformed.Column > len([]rune(lines[malformed.Line-1]))+1 {
				t.Fatalf("the error lies outside the text: %v", err)
			}
			intake.Open(known, data).Excerpt(malformed)
		}
	})
}
