package intake_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/width"
	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/testing/pack"
	"github.com/contestarchive/contest-archive/internal/testing/property"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A habit is one way in which a clean text gets changed on its way to us.
type habit struct {
	note   string // a part of the note that it earns
	change func(string) string
}

func replace(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func around(before, after string) func(string) string {
	return func(text string) string { return before + text + after }
}

func encode(e encoding.Encoding) func(string) string {
	return func(text string) string {
		encoded, err := encoding.ReplaceUnsupported(e.NewEncoder()).String(text)
		if err != nil {
			panic(err)
		}
		return encoded
	}
}

// table gives each cell of the samples a column.
func table(open, separator, end string) func(string) string {
	return func(text string) string {
		var lines []string
		for line := range strings.Lines(text) {
			cells := strings.Fields(line)
			if len(cells[0]) > 2 {
				cells = strings.Split(cells[0], "")
			}
			lines = append(lines, open+strings.Join(cells, separator)+end+"\n")
		}
		return strings.Join(lines, "")
	}
}

// habits lists them in the order in which they can pile up, one from each group.
var habits = [][]habit{{
	{"spaces between cells", table("", " ", "")},
	{"separators", table("", "\t", "")},
	{"separators", table(",", ", ", ",,")},
	{"quotation marks", table(`"`, `";"`, `";;`)},
}, {
	{"on one line", replace("\n", " ")},
	{"blank lines", replace("\n", "\n\n")},
	{"extra spaces", replace("\n", "  \n    ")},
	{"no final newline", strings.TrimSpace},
}, {
	{"full-width", width.Widen.String},
	{"no-break", replace(" ", "\u00A0", "\n", "\u2009\n")},
	{"zero-width", replace("1", "\u200B1\u200E", "#", "#\u2060")},
}, {
	{"Markdown fence", around("```text\n", "\n```\n")},
	{"Markdown fence", around("`", "`")},
}, {
	{"“Sample Input 1”", around("Sample Input 1\n", "")},
	{"“Test”", around("Test\n", "")},
	{"“test12”", around("test12\n", "")},
	{"“Test Case 1”", around("Test Case 1\n", "")},
	{"lines 1 to 4, which starts “输入样例 1：”", around("输入样例 1：\n\n------\n复制\n", "")},
	{"“sep=;”", around("sep=;\n", "")},
}, {
	{"CRLF", replace("\n", "\r\n")},
	{"CR line", replace("\n", "\r")},
	{"Unicode line", replace("\n", "\u2028")},
}, {
	{"Ctrl-Z", around("", "\x1A")},
}, {
	{"byte order mark", around("\uFEFF", "")},
	{"UTF-16", encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))},
	{"UTF-16", encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM))},
}}

func TestEachHabitGivesTheCleanCasesAndANote(t *testing.T) {
	others := []habit{
		{"title", func(s string) string { return encode(charmap.Windows1252)("Größe\n" + replace("\n", "\u00A0\n")(s)) }},
		{"title", func(s string) string { return encode(simplifiedchinese.GBK)("样例\n" + s) }},
		{"title", func(s string) string { return encode(japanese.ShiftJIS)("入力例 1\n" + s) }},
		{"title", func(s string) string { return encode(charmap.Windows1251)("Пример\n" + replace("-", "–")(s)) }},
		{"sheet “Sheet1”", func(s string) string { return string(workbook(t, table("", "\t", "")(s))) }},
	}
	for _, p := range known {
		sample := p.Describe().SampleInput
		for _, h := range slices.Concat(slices.Concat(habits...), others) {
			data := []byte(h.change(sample))
			input, err := intake.Read(known, p, data, intake.Options{})
			if err != nil || string(puzzle.Input(input.Cases...)) != sample || !strings.Contains(strings.Join(input.Notes, " "), h.note) {
				t.Errorf("%.60q gives %d cases, the notes %q and %v; want the sample and a note with %q", data, len(input.Cases), input.Notes, err, h.note)
			}
			if found, _ := intake.Open(known, data).Detect("input.txt"); found != p {
				t.Errorf("%.60q is detected as %T, want %T", data, found, p)
			}
			if intake.Validate(known, p, data) == nil {
				t.Errorf("%.60q passes for the contest's exact format", data)
			}
		}
	}
}

func TestOtherEncodingsGetAdvice(t *testing.T) {
	for _, p := range known {
		for _, save := range []func(string) string{
			encode(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
			encode(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
			encode(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)),
			encode(utf32.UTF32(utf32.BigEndian, utf32.UseBOM)),
			func(s string) string { return encode(simplifiedchinese.GBK)(width.Widen.String(s)) },
		} {
			data := []byte(save(p.Describe().SampleInput))
			if _, err := intake.Read(known, p, data, intake.Options{}); err == nil || !strings.Contains(err.Error(), "save it as UTF-8") {
				t.Errorf("%.30q gives %v", data, err)
			}
		}
	}
}

func TestHabitsMix(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		p := rapid.SampledFrom(known).Draw(t, "problem")
		text := p.Describe().SampleInput
		for _, group := range habits {
			if i := rapid.IntRange(-1, len(group)-1).Draw(t, "habit"); i >= 0 {
				text = group[i].change(text)
			}
		}
		input, err := intake.Read(known, p, pack.Gzip([]byte(text)), intake.Options{})
		if err != nil || string(puzzle.Input(input.Cases...)) != p.Describe().SampleInput {
			t.Fatalf("%q gives %d cases, %v", text, len(input.Cases), err)
		}
	})
}
