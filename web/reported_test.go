package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/testing/public"
	"github.com/contestarchive/contest-archive/web"
)

// Each file is like one in a public bug report. The page of its submission, or of its
// first case, or the refusal, must show the right result.
func TestReportedFiles(t *testing.T) {
	paths := public.Files(t, "reported/*")
	const five, seven, small = "slither/5/5/221k33g22g2220g2h33g", "slither/7/7/g733bdi8d33c778372bh31623cg", "5 1 2 1 1 0 0"
	wants := map[string][]string{
		"clues-*":                   {five[:12], "2 2 1 . . . . . 3 3 . 2 2 . 2 2 2 0 . 2 . . 3 3 ."},
		"url-e*":                    {seven},
		"url-nested.txt":            {seven},
		"url-cut-short.txt":         {"of its 49 cells, so it may be cut short"},
		"url-penpa.txt":             {"a Penpa+ link", "puzz.link URL"},
		"loopy.sav":                 {"a saved game of Simon Tatham's Loopy", "3x3t0de:3a3c3a3"},
		"rows-cols-colours.txt":     {"5 1 2 2 0 0 0"},
		"rows-cols-colours-ten.txt": {"5 1 2 1 0 0 0 0 0 0 1"},
		"rows-cols-square.txt":      {"4 1 2 1 0 0 0"},
		"rows-cols-origin.txt":      {"4 1 2 1 0 0 0"},
		"boards-blank-lines.txt":    {"8 2 3 3 0 0 0 8 3 3 2 0 0 0"},
		"header-read-as-row.txt":    {"the format bare", "2 rows of 3", "--from grid"},
		"nine-wide-row-missing.txt": {"8 boards of 3 × 3"},
		"letters.txt":               {"--from bare"},
		"paste-table-bar.txt":       {small, "Left out a table's"},
		"paste-with-output.txt":     {small, "Left out the output"},
		"notes-sheet-first.xlsx":    {small, "Read only the sheet"},
		"paste-label-on-count.txt":  {"2 1 1 0 0 0 0 1 0 1 0 0 0 0"},
		"pair-*.zip":                {"Wrong answer in case 1"},
		"class-similar-names.zip":   {"4 submitters: Maria I, Maria O, Torin, Torres", "3 outputs: 1 wrong, 2 right"},
		"class-key-in-folder.zip":   {"1 output: 0 wrong, 1 right", "sample.ans or class/jon/my_output.txt", "a compiled program"},
		"class-extra-folder.zip":    {"2 submitters: ana, bo"},
		"names-cp437.zip":           {"größe.in"},
		"names-gbk.zip":             {"does not say how its names are encoded"},
		"bzip2.zip":                 {"compressed with bzip2"},
		"long-game.in":              {"70 moves"},
	}
	s := newTestSite(t)
	for _, path := range paths {
		name := filepath.Base(path)
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var want []string
		for pattern, texts := range wants {
			if ok, _ := filepath.Match(pattern, name); ok {
				want = texts
			}
		}
		if want == nil {
			if name != "README.md" {
				t.Errorf("%s has no expected result", name)
			}
			continue
		}
		page := s.post("/submissions", "files@"+name, string(data), "submitter_from_folder", fmt.Sprint(strings.HasPrefix(name, "class-")))
		shown := page.text()
		if ids, _ := s.listed(""); page.status == 200 {
			shown += s.get(fmt.Sprint("/submissions/", ids[0])).text()
		}
		for _, text := range want {
			if !strings.Contains(shown, text) {
				t.Errorf("%s does not give %q:\n%s", name, text, shown)
			}
		}
	}
}

func TestAPastedOutputIsCheckedOnRequest(t *testing.T) {
	s := newTestSite(t)
	const pasted = "Input:\n1\n2\n12\n21\nOutput:\n3\n1 2 0 0 0 0\n"
	s.post("/submissions", "text", pasted).is(200).has("Left out the output").lacks("Wrong answer in case 1")
	s.post("/submissions", "text", pasted, "check_pasted_output", "on").is(200).has("Wrong answer in case 1")
}

func TestAClassZipNamesItsSubmitters(t *testing.T) {
	var batch api.Batch
	class := zipOf("class/ana/a.in", floodSample.SampleInput, "class/bo/a.in", floodSample.SampleInput)
	newTestSite(t).send("POST", "/api/v1/submissions?submitter_from_folder=true", class).is(201).decode(&batch)
	if got := batch.Submissions; len(got) != 2 || got[0].Submitter != "ana" || got[1].Submitter != "bo" {
		t.Errorf("the submissions are %+v", got)
	}
}

// classResults uploads a class's zip, and returns each submitter with their verdict.
func classResults(t *testing.T, query, class string) (results string, batch api.Batch) {
	t.Helper()
	newTestSite(t).send("POST", "/api/v1/submissions?submitter_from_folder=true"+query, class).is(201).decode(&batch)
	var each []string
	for _, s := range batch.Submissions {
		each = append(each, strings.TrimSpace(s.Submitter+" "+string(s.Answer)))
	}
	return strings.Join(each, ", "), batch
}

func TestAClassIsCreditedWithItsOwnOutputs(t *testing.T) {
	in, right, wrong := floodSample.SampleInput, floodSample.SampleOutput, "1"+floodSample.SampleOutput
	program := "\x7FELF\x02\x01\x01" + strings.Repeat("\x00", 100)
	for _, test := range []struct {
		want, skipped string
		files         []string
	}{
		{"Maria I wrong-answer, Maria O accepted, Torin, Torres accepted", "", []string{
			"Maria I/1.in", in, "Maria I/1.out", wrong, "Maria O/1.in", in, "Maria O/1.out", right, "Torin/1.in", in, "Torres/1.in", in, "Torres/1.out", right,
		}},
		{"In, bo", "different people's folders", []string{"In/1.in", in, "Sol/1.out", right, "bo/1.in", in}},
		{"jon", "jon/1.ans or jon/mine.txt", []string{"jon/1.in", in, "jon/1.ans", right, "jon/mine.txt", wrong}},
		{"jon", "jon/1.out or jon/output.txt", []string{"jon/1.in", in, "jon/1.out", right, "jon/output.txt", ""}},
		{"jon", "jon/1.out or jon/1.res", []string{"jon/1.in", in, "jon/1.out", right, "jon/1.res", wrong}},
		{"jon wrong-answer", "1.out is the answer", []string{"jon/1.in", in, "jon/1.ans", right, "jon/1.out", wrong}},
		{"jon accepted", "no 2.in", []string{"jon/1.in", in, "jon/1.out", right, "jon/2.out", wrong, "jon/a.out", program, "jon/solution.py", "print(1)"}},
		{"ivy, kim accepted", "compiled program", []string{"ivy/a.in", in, "ivy/a.out", program, "kim/flood.in", in, "kim/flood.out.txt", right}},
	} {
		got, batch := classResults(t, "", zipOf(test.files...))
		if got != test.want || !strings.Contains(fmt.Sprint(batch.Skipped), test.skipped) {
			t.Errorf("got %q and skipped %v; want %q and %q", got, batch.Skipped, test.want, test.skipped)
		}
	}
}

func TestTheSubmittersFoldersAreFoundOrAskedFor(t *testing.T) {
	classOf := func(names string) string {
		files := []string{"notes.txt", "Do both by Friday.", "docs/README", "Week 3"}
		for name := range strings.FieldsSeq(names) {
			if strings.HasSuffix(name, ".zip") {
				files = append(files, name, zipOf("week3/1.in", floodSample.SampleInput))
			} else {
				files = append(files, name, floodSample.SampleInput)
			}
		}
		return zipOf(files...)
	}
	for names, want := range map[string]string{
		"hw/cs101/ana/1.in hw/cs101/bo/1.in":          "ana, bo",
		"class/ana/1.in":                              "ana",
		"ana/floodit/1.in ana/week2/1.in":             "ana, ana",
		"ana/1.in ana/more/2.in bo/1.in":              "ana, ana, bo",
		"class/ana.zip class/bo/work.zip":             "ana, bo",
		"week1/ana/1.in week2/ana/1.in week2/bo/1.in": "ana, ana, bo",
	} {
		if got, _ := classResults(t, "", classOf(names)); got != want {
			t.Errorf("%s gives %q, want %q", names, got, want)
		}
	}

	s, unclear := newTestSite(t), classOf("red/ana/1.in blue/bo/1.in")
	s.post("/api/v1/submissions?submitter_from_folder=true", "input@c.zip", unclear).is(400).has("level 1 has blue and red; level 2 has ana and bo", "submitter_level")
	s.post("/api/v1/submissions?submitter_level=3", "input@c.zip", unclear).is(400).has("level 2 has ana and bo")
	s.post("/submissions", "files@c.zip", unclear, "submitter_from_folder", "on").is(400).has(`name="submitter_level" value="2"`, "ana and bo")
	s.post("/submissions", "files@c.zip", classOf("ana.in bo.in"), "submitter_from_folder", "on").is(400).has("each person&#39;s files a folder")
	if ids, _ := s.listed(""); len(ids) > 0 {
		t.Fatalf("%v were stored before the answer", ids)
	}
	if got, _ := classResults(t, "&submitter_level=2", unclear); got != "ana, bo" {
		t.Errorf("level 2 gives %q", got)
	}
	if _, batch := classResults(t, "", classOf("sample.in ana/1.in")); !strings.Contains(fmt.Sprint(batch.Notes), "nobody's folder") {
		t.Errorf("an input at the top has the notes %q", batch.Notes)
	}
}

func TestOnlyAnAdminNamesOtherSubmitters(t *testing.T) {
	c := newClub(t, web.Options{})
	const path = "/api/v1/submissions?submitter_from_folder=true"
	class := zipOf("ana/a.in", floodSample.SampleInput)
	c.script(c.add("coach", true)).send("POST", path, "", strings.NewReader(class)).is(201, `"submitter":"ana"`)
	c.script(c.add("pupil", false)).send("POST", path, "", strings.NewReader(class)).is(403, "only an admin")
}

func TestABatchThatStoresNothingGivesEveryReason(t *testing.T) {
	newTestSite(t).post("/submissions", "files@floodit.zip", zipOf("floodit/a.pdf", "%PDF-1.4\n", "floodit/a.cpp", "#include <cstdio>\n", "floodit/b.cpp", "#include <cmath>\n")).
		is(400).has("a PDF", "floodit/a.cpp and floodit/b.cpp", "source code")
}
