package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/web"
)

// Each file is like one in a public bug report. The page of its submission, or of its
// first case, or the refusal, must show the right result.
func TestReportedFiles(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join("..", "..", "shared", "data", "reported", "*")) // the pattern is good
	if paths == nil {
		t.Skip("needs ../shared/data/reported")
	}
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
		page := s.post("/submissions", "files@"+name, string(data))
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
