package answer

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/pack"
	"github.com/contestarchive/contest-archive/internal/testing/property"
	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink"
)

var (
	flood, slither = floodit.Problem{}, slitherlink.Problem{}
	floodAnswer    = flood.Describe().SampleOutput
)

func parse(t testing.TB, p puzzle.Problem, input string) []puzzle.Case {
	t.Helper()
	cases, err := puzzle.Parse(p, puzzle.NewReader([]byte(input)))
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func checkSample(t testing.TB, p puzzle.Problem, given string) Report {
	t.Helper()
	cases := parse(t, p, p.Describe().SampleInput)
	return Check(p, cases, Expected(cases), []byte(given))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestFormDoesNotMatter(t *testing.T) {
	wide := func(order utf.Endianness, mark utf.BOMPolicy) string {
		text, _ := utf.UTF16(order, mark).NewEncoder().String("VALID\nINVALID\n")
		return text
	}
	for given, note := range map[string]string{
		"VALID\nINVALID\n":                            "",
		"VALID\nINVALID":                              "no line end",
		"VALID\r\nINVALID\r\n":                        "carriage return",
		"VALID\rINVALID\r":                            "carriage return",
		"  VALID\t\n\nINVALID \n":                     "spacing",
		"VALID INVALID\n":                             "spacing",
		"Valid\ninvalid\n":                            "letter case",
		"\uFEFFVALID\nINVALID\n":                      "byte order mark",
		"VALID\nINVALID\n\x1A":                        "invisible",
		"VALID\u00A0\n\u200BINVALID\n":                "invisible",
		wide(utf.LittleEndian, utf.UseBOM):            "UTF-16",
		string(pack.Gzip([]byte("VALID\nINVALID\n"))): "compressed",
		wide(utf.BigEndian, utf.UseBOM):               "UTF-16",
	} {
		r := checkSample(t, slither, given)
		if notes := strings.Join(r.Notes, " "); !r.Accepted || !strings.Contains(notes, note) || (note == "") != (notes == "") || note != "UTF-16" && strings.Contains(notes, "UTF-16") {
			t.Errorf("%q: %s Notes: %q", given, r.Summary, r.Notes)
		}
	}
	if r := checkSample(t, slither, wide(utf.LittleEndian, utf.IgnoreBOM)); r.Accepted || !strings.Contains(r.Headline(), "save it as UTF-8") {
		t.Errorf("UTF-16 with no mark: %s", r.Headline())
	}
}

const (
	firstAnswer   = "12\n2 2 4 2 1 1\n"
	javaException = `Exception in thread "main" java.lang.ArrayIndexOutOfBoundsException: Index 5 out of bounds for length 5
	at Main.fill(Main.java:21)
	at Main.main(Main.java:48)
`
	traceback = `Traceback (most recent call last):
  File "mine.py", line 30, in <module>
    if board[r + 1][c] == colour and seen[r] < 1 :
       ~~~~~^^^^^^^
IndexError: list index out of range
`
)

// eachCounts returns the sample's answer with its lines of counts printed another way.
func eachCounts(format func(counts []string) string) string {
	var text strings.Builder
	for line := range strings.Lines(floodAnswer) {
		if counts := strings.Fields(line); len(counts) > 1 {
			line = format(counts) + "\n"
		}
		text.WriteString(line)
	}
	return text.String()
}

func TestWrongOutputs(t *testing.T) {
	edit := func(old, with string) string { return strings.Replace(floodAnswer, old, with, 1) }
	for _, c := range []struct {
		name, given     string
		first, wrong    int
		difference      string
		trouble, saying string
	}{
		{"a wrong number", edit("8\n", "9\n"), 2, 1, `expected "8", found "9"`, "", ""},
		{"a leading zero", edit("8\n", "08\n"), 2, 1, `found "08"`, "", ""},
		{"a surplus number", edit("1 1 0\n", "1 1 0 4\n"), 3, 1, `surplus "4"`, "", ""},
		{"a surplus number on its own line", edit("0 1 1 1 1 0\n", "4\n0 1 1 1 1 0\n"), 3, 1, `expected "0", found "4"`, "", ""},
		{"a missing number", edit("4 4 0 0 0 0", "4 4 0 0 0"), 2, 1, "found nothing", "", ""},
		{"a missing number, on one line", oneLine(edit("4 4 0 0 0 0", "4 4 0 0 0")), 2, 1, "found nothing", "", ""},
		{"a missing case", edit("8\n4 4 0 0 0 0\n", ""), 2, 1, "found nothing", "", ""},
		{"nothing", "\n", 1, 4, "found nothing", endsEarly, "empty"},
		{"ends early", "12\n2 2 4 2 1 1\n8\n4 4", 2, 3, "found nothing", endsEarly, "1 of 4 cases"},
		{"runs on", floodAnswer + "4\n1 2 1 0 0 0\n", 4, 1, `surplus "4"`, runsOn, "line 9"},
		{"spaces without end", floodAnswer + strings.Repeat(" ", 2<<20), 4, 0, "far too long", runsOn, "only its start"},
		{"a debug line", edit("8\n", "n = 5\n8\n"), 2, 1, `found "n"`, debugText, "every answer is right"},
		{"a label", edit("8\n", "Case #2: 8\n"), 2, 1, `found "Case"`, debugText, "every answer is right"},
		{"a unit", edit("8\n4 4 0 0 0 0", "8\n4 4 0 0 0 0 done"), 2, 1, `surplus "done"`, debugText, "Line 4"},
		{"a last word", floodAnswer + "Press any key\n", 4, 1, `surplus "Press"`, debugText, "Line 9"},
		{"a Java exception", firstAnswer + javaException, 2, 3, `found "Exception"`, crashed, "1 of 4 cases answered. Its report starts in line 3, and says: Exception in thread"},
		{"a traceback", firstAnswer + traceback, 2, 3, `found "Traceback"`, crashed, "says: IndexError: list index out of range"},
		{"a traceback before buffered answers", traceback + firstAnswer, 1, 4, `found "Traceback"`, crashed, "1 of 4 cases"},
		{"a crash at the very end", floodAnswer + "Segmentation fault (core dumped)\n", 4, 1, `surplus "Segmentation"`, crashed, "4 of 4 cases"},
		{"five counts", eachCounts(func(counts []string) string { return strings.Join(counts[:5], " ") }), 1, 4, "found nothing", lineLength, "Line 2 has 5 values where the answer has 6"},
		{"seven counts", eachCounts(func(counts []string) string { return "0 " + strings.Join(counts, " ") }), 1, 4, `found "0"`, lineLength, "4 lines"},
		{"no spaces", eachCounts(func(counts []string) string { return strings.Join(counts, "") }), 1, 4, `found "224211"`, noSpaces, "a space between"},
		{"a list", eachCounts(func(counts []string) string { return "[" + strings.Join(counts, ", ") + "]" }), 1, 4, `found "[2,"`, printedList, "every answer is right"},
		{"commas", eachCounts(func(counts []string) string { return strings.Join(counts, ",") }), 1, 4, `found "2,2`, printedList, "every answer is right"},
		{"NUL bytes", edit("8\n", "8\x00\x00\n"), 2, 1, "␀␀", nulBytes, "Line 3"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := checkSample(t, flood, c.given)
			if r.Accepted || r.FirstWrong != c.first || r.Wrong != c.wrong || !strings.Contains(r.Summary, c.difference) {
				t.Errorf("%d wrong. %s", r.Wrong, r.Summary)
			}
			var kinds, messages string
			for _, trouble := range r.Troubles {
				kinds, messages = kinds+trouble.Kind, messages+trouble.Message
			}
			if kinds != c.trouble || !strings.Contains(messages, c.saying) {
				t.Errorf("troubles: %v", r.Troubles)
			}
			if r.Diagnosis != nil {
				t.Errorf("diagnosis: %+v", r.Diagnosis)
			}
		})
	}
}

func TestSurplusNumberIsReportedInItsCase(t *testing.T) {
	const third = "4\n0 1 1 1 1 0"
	for at := 1; at <= len(third); at += 2 {
		given := strings.Replace(floodAnswer, third, third[:at]+" 4"+third[at:], 1)
		for _, given := range []string{given, oneLine(given)} {
			if r := checkSample(t, flood, given); r.FirstWrong != 3 || r.Wrong != 1 {
				t.Errorf("%q: %d wrong. %s", given, r.Wrong, r.Summary)
			}
		}
	}
}

func TestFirstDifferenceIsMarked(t *testing.T) {
	r := checkSample(t, flood, strings.Replace(floodAnswer, "2 2 4 2 1 1", "2   2 5 1 1 1", 1))
	want := Comparison{
		Case: 1, Line: 2, Difference: `expected "4", found "5"`,
		Expected: Excerpt{"12\n2 2 ", "4", " 2 1 1"}, Given: Excerpt{"12\n2 2 ", "5", " 1 1 1"},
	}
	if len(r.Cases) != 4 || r.Cases[0] != want || !r.Cases[1].Right {
		t.Errorf("got %+v", r.Cases)
	}
}

// Whatever the output, the report agrees with Accepted and is safe to show.
func TestReportOfAnyOutput(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"", " ", "\n", "\r", "4", " 0 ", "-", "x", "\x00", "\x1b[2J", "\xff", "\xff\xfe", "\u202e"})
	property.Check(t, func(rt *rapid.T) {
		given := floodAnswer
		for range rapid.IntRange(0, 4).Draw(rt, "edits") {
			from := rapid.IntRange(0, len(given)).Draw(rt, "from")
			given = given[:from] + pieces.Draw(rt, "piece") + given[rapid.IntRange(from, len(given)).Draw(rt, "to"):]
		}
		r := checkSample(t, flood, given)
		if r.Accepted != (r.Wrong == 0) || r.Accepted != (r.FirstWrong == 0) || r.Summary == "" {
			rt.Fatalf("%q: %+v", given, r)
		}
		if slices.Equal(strings.Fields(given), strings.Fields(floodAnswer)) && !r.Accepted {
			rt.Fatalf("%q is refused", given)
		}
		for _, c := range r.Cases {
			if strings.ContainsFunc(c.Given.String(), func(c rune) bool { return c != '\n' && !unicode.IsPrint(c) }) {
				rt.Fatalf("%q is shown", c.Given)
			}
		}
	})
}

func TestReportOfHugeOutputIsSmall(t *testing.T) {
	cases := slices.Repeat(parse(t, flood, "1 2 12 34"), 5000)
	for _, given := range []string{strings.Repeat("7 ", 200_000), strings.Repeat("x", 1<<20)} {
		r := Check(flood, cases, Expected(cases), []byte(given))
		if size := len(fmt.Sprint(r)); r.Wrong != len(cases) || len(r.Cases) != maxShown || size > 100<<10 {
			t.Errorf("%d wrong and %d shown, in %d bytes", r.Wrong, len(r.Cases), size)
		}
	}
}
