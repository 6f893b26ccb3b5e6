package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

var realFeeds = flag.String("feeds", "", "the `folder` config of icpc/live-v3")

func TestRealFeedsGiveTheirStandings(t *testing.T) {
	if *realFeeds == "" {
		t.Skip("give -feeds")
	}
	for feed, want := range map[string]string{
		"icpc-wf/2023/finals/wf47-event-feed-live.ndjson": "9,995 9,1068 9,1143",
		"icpc-europe/swerc-2022-2023/contest":             "10,861 10,928 9,590",
	} {
		db := filepath.Join(t.TempDir(), "archive.db")
		err := exec.Command("archive", "contest", "add", filepath.Join(*realFeeds, feed), "--db", db).Run()
		standings, printErr := exec.Command("archive", "contest", "standings", "1", "--db", db).Output()
		if err := errors.Join(err, printErr); err != nil {
			t.Fatal(feed, err)
		}
		var top []string
		for _, line := range strings.Split(string(standings), "\n")[1:4] {
			top = append(top, strings.Join(strings.Split(line, ",")[2:4], ","))
		}
		if got := strings.Join(top, " "); got != want {
			t.Errorf("%s starts with %s, want %s", feed, got, want)
		}
	}
}

// BenchmarkImportFeed reports the peak memory of a process that imports 100 MB. A real feed
// is mostly events of test runs, which are skipped; the dense one has none.
func BenchmarkImportFeed(b *testing.B) {
	for name, runs := range map[string]int{"usual": 25, "dense": 0} {
		b.Run(name, func(b *testing.B) {
			feed := filepath.Join(b.TempDir(), "event-feed.ndjson")
			if err := writeFeed(feed, 100e6, runs); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				cmd := exec.Command("archive", "contest", "add", feed, "--db", filepath.Join(b.TempDir(), "archive.db"))
				if output, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v: %s", err, output)
				}
				b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss<<10)/1e6, "peak-MB")
				b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), "CPU-s")
			}
		})
	}
}

func writeFeed(path string, size, runs int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	event := func(kind string, id int, fields string, args ...any) {
		n, _ := fmt.Fprintf(out, `{"type":%q,"id":"%d","data":{"id":"%[2]d",%s}}`+"\n", kind, id, fmt.Sprintf(fields, args...)) // Flush has any error
		size -= n
	}
	event("contest", 1, `"duration":"5:00:00"`)
	for id := range 300 {
		event("teams", id, `"name":"Team %d"`, id)
		event("problems", id%13, `"label":"%c"`, 'A'+id%13)
	}
	for id := 0; size > 0; id++ {
		event("submissions", id, `"team_id":"%d","problem_id":"%d","contest_time":"%d:%02d:00.000"`, id%300, id%13, id%5, id%59)
		for run := range runs {
			event("runs", id*runs+run, `"judgement_id":"%d","judgement_type_id":"AC","time":"2025-04-05T10:00:00.000+02","run_time":0.01`, id)
		}
		event("judgements", id, `"submission_id":"%d","judgement_type_id":%q`, id, []string{"WA", "WA", "AC"}[id%7%3])
	}
	event("state", 0, `"ended":"2025-04-05T15:00:00Z"`)
	return errors.Join(out.Flush(), file.Close())
}
