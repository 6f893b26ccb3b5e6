package web_test

import (
	"archive/zip"
	"database/sql"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
)

func TestAnExportThatFailsMidwayBreaksTheDownload(t *testing.T) {
	s := newTestSite(t)
	s.upload("", floodSample.SampleInput)
	s.upload("", "9000\n"+strings.Repeat("2\n12\n21\n", 9000))
	db, err := sql.Open("sqlite", s.path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(`DELETE FROM cases WHERE result_id = 1`); err != nil {
		t.Fatal(err)
	}
	for _, format := range []string{"csv", "jsonl"} {
		response, err := s.client.Get(s.server.URL + "/api/v1/export?format=" + format)
		if err != nil {
			t.Fatal(err)
		}
		if n, err := io.Copy(io.Discard, response.Body); err == nil || n == 0 {
			t.Errorf("%s: %d bytes came, then %v", format, n, err)
		}
		response.Body.Close()
	}
	if reply := s.get("/api/v1/export?format=xlsx"); reply.status < 400 || reply.header.Get("Content-Disposition") != "" {
		t.Errorf("the workbook came with %d and %v", reply.status, reply.header)
	}
}

func TestTestDataIsCleanAndLegal(t *testing.T) {
	s := newTestSite(t)
	s.upload("name=week+3/Zo%C3%AB's.txt", "\uFEFF1\r\n2\r\n12 \r\n21")
	s.upload("name=again.in", "1 2 12 21")
	s.upload("name=seven.in", "1\n1\n7\n")
	s.upload("name=-.in", "1\n1\n6\n")
	s.upload("", slitherSample.SampleInput)
	s.get("/api/v1/export?format=testdata").is(400).has("one problem")
	s.send("GET", "/api/v1/export?format=testdata", "", "Accept", "text/html,*/*").is(400).has("<h1>", "filter by problem")

	body := s.get("/api/v1/export?format=testdata&problem=floodit").is(200).body
	files, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, file := range files.File {
		text, _ := fs.ReadFile(files, file.Name)
		got = append(got, file.Name, string(text))
	}
	want := []string{
		"data/sample/1.in", floodSample.SampleInput, "data/sample/1.ans", floodSample.SampleOutput,
		"data/secret/01-week-3-Zo-s.in", "1\n2\n12\n21\n", "data/secret/01-week-3-Zo-s.ans", "2\n1 1 0 0 0 0\n",
		"data/secret/02.in", "1\n1\n6\n", "data/secret/02.ans", "0\n0 0 0 0 0 0\n",
		"left-out.txt",
	}
	leftOut := got[len(got)-1]
	if !slices.Equal(got[:len(got)-1], want) || !strings.Contains(leftOut, "#2 again.in: it repeats") || !strings.Contains(leftOut, "#3 seven.in: the contest would not") {
		t.Errorf("got %q", got)
	}
}
