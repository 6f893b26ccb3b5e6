package table

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
)

var (
	testColumns = []string{"n", "ok", "at", "text", "lines", "words", "numbers", "none"}
	testTime    = time.Date(2026, 3, 31, 23, 30, 5, 120_000_000, time.UTC)
)

func write(t rapid.TB, w Writer, texts ...string) {
	t.Helper()
	defer w.Close()
	for _, text := range texts {
		w.Number(42)
		w.Bool(true)
		w.Time(testTime)
		w.Text(text)
		w.Lines("2\n1 1\n")
		w.Words([]string{"a", "b c"})
		w.Numbers([]byte{3, 35})
		w.Empty()
		if err := w.EndRow(); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Finish(); err != nil {
		t.Fatal(err)
	}
}

func TestCSVOpensInExcel(t *testing.T) {
	for text, cell := range map[string]string{
		`Zoë, "李"`:  `"Zoë, ""李"""`,
		"=1+2":      "'=1+2",
		"+1":        "'+1",
		"-1":        "'-1",
		"@SUM(A1)":  "'@SUM(A1)",
		"＝1":        "'＝1",
		"a;=1+2":    "a;'=1+2",
		"x\n=7*8;y": "\"x\r\n'=7*8;y\"",
		"x\t@a,+b":  "\"x\t'@a,'+b\"",
		`x;"=1"`:    `"x;""'=1"""`,
		"\t=1":      "\"\t'=1\"",
		"a=b":       "a=b",
		"":          "",
	} {
		var out strings.Builder
		write(t, CSV.New(&out, testColumns), text)
		want := "\uFEFFn,ok,at,text,lines,words,numbers,none\r\n42,true,2026-03-31T23:30:05.120Z," + cell + `,2 1 1,"a, b c",3 35,` + "\r\n"
		if out.String() != want {
			t.Errorf("got  %q\nwant %q", out.String(), want)
		}
	}
}

func TestAnyTextSurvives(t *testing.T) {
	// CSV may put an apostrophe before a formula mark, and changes nothing else.
	guard := regexp.MustCompile(`'+([` + formulaMarks + `])`)
	unguard := func(text string) string { return guard.ReplaceAllString(text, "$1") }
	property.Check(t, func(t *rapid.T) {
		text := "x" + strings.ReplaceAll(rapid.String().Draw(t, "text"), "\r", "")
		var asCSV, asJSON bytes.Buffer
		write(t, CSV.New(&asCSV, testColumns), text)
		write(t, JSONLines.New(&asJSON, testColumns), text)
		if rows, err := csv.NewReader(&asCSV).ReadAll(); err != nil || unguard(rows[1][3]) != unguard(text) {
			t.Errorf("CSV reads back as %q, %v", rows, err)
		}
		var row struct{ Text string }
		if err := json.Unmarshal(asJSON.Bytes(), &row); err != nil || row.Text != text || bytes.Count(asJSON.Bytes(), []byte("\n")) != 1 {
			t.Errorf("JSON %q reads back as %q, %v", asJSON.String(), row.Text, err)
		}
	})
}

func TestJSONLinesKeepsTypes(t *testing.T) {
	var out strings.Builder
	write(t, JSONLines.New(&out, testColumns), "=1+2")
	want := `{"n":42,"ok":true,"at":"2026-03-31T23:30:05.120Z","text":"=1+2","lines":"2\n1 1\n","words":["a","b c"],"numbers":[3,35],"none":null}` + "\n"
	if out.String() != want {
		t.Errorf("got  %swant %s", out.String(), want)
	}
}

func TestXLSXHasTypesAndGoesOnToNewSheets(t *testing.T) {
	var out bytes.Buffer
	w := XLSX.New(&out, testColumns)
	w.(*xlsxWriter).maxRows = 3
	texts := []string{"=1+2", `Zoë, "李"`, "007", "_x0041_"}
	write(t, w, texts...)

	book, err := excelize.OpenReader(bytes.NewReader(out.Bytes()))
	if err != nil {
		t.Fatal(err)
	}
	if sheets := book.GetSheetList(); !slices.Equal(sheets, []string{"Verdicts", "Verdicts 2"}) {
		t.Fatalf("sheets: %q", sheets)
	}
	for i, sheet := range book.GetSheetList() {
		rows, _ := book.GetRows(sheet)
		want := [][]string{testColumns}
		for _, text := range texts[2*i : 2*i+2] {
			want = append(want, []string{"42", "TRUE", "2026-03-31 23:30:05", text, "2 1 1", "a, b c", "3 35"})
		}
		if !slices.EqualFunc(rows, want, slices.Equal) {
			t.Errorf("%s has %q\nwant %q", sheet, rows, want)
		}
	}

	parts, _ := zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))
	for _, name := range []string{"sheet1.xml", "sheet2.xml"} {
		sheet, _ := fs.ReadFile(parts, "xl/worksheets/"+name)
		for _, want := range []string{`state="frozen"`, `<autoFilter ref="$A$1:$H$3"`, `<c r="A2"><v>42</v>`, `<v>46112.979`} {
			if !bytes.Contains(sheet, []byte(want)) {
				t.Errorf("%s lacks %s:\n%s", name, want, sheet)
			}
		}
		if bytes.Contains(sheet, []byte("<f>")) {
			t.Errorf("%s holds a formula", name)
		}
	}
}

func TestAnEmptyWorkbookHasItsHeader(t *testing.T) {
	var out bytes.Buffer
	write(t, XLSX.New(&out, testColumns))
	book, err := excelize.OpenReader(&out)
	if err != nil {
		t.Fatal(err)
	}
	if rows, _ := book.GetRows(firstSheet); len(rows) != 1 || !slices.Equal(rows[0], testColumns) {
		t.Errorf("rows: %q", rows)
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	for _, open := range []func(io.Writer, []string) Writer{CSV.New, JSONLines.New, XLSX.New} {
		r, broken := io.Pipe()
		r.Close()
		w := open(broken, []string{"n"})
		w.Number(1)
		if w.EndRow() == nil && w.Finish() == nil {
			t.Errorf("%T reports no error", w)
		}
		w.Close()
	}
}
