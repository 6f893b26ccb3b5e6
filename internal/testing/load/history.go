package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

// pages lists what is timed. {id} is any submission that has cases, and
// {cursor} a place among the oldest.
var pages = []string{
	"/",
	"/problems/floodit",
	"/problems/slitherlink",
	"/problems/floodit/best",
	"/submissions/{id}",
	"/submissions/{id}/cases/3",
	"/submissions/{id}/cases/3/thumbnail.svg",
	"/api/v1/submissions/{id}",
	"/api/v1/submissions/{id}/cases/3",
	"/api/v1/submissions/{id}/output",
	"/api/v1/submissions",
	"/submissions",
	"/submissions?cursor={cursor}",
	"/submissions?problem=slitherlink",
	"/submissions?verdict=malformed",
	"/submissions?problem=floodit&verdict=invalid", // both common, never together
	"/submissions?answer=wrong-answer",
	"/submissions?submitter=student+17",
	"/submissions?submitter=student+17&tag=week+4&problem=floodit",
	"/submissions?tag=week+3",
	"/submissions?q=try",
	"/submissions?q=try-77.in",
	"/submissions?q=nowhere",
	"/submissions?q=judge+says&verdict=solved&hidden=include",
	"/submissions?q=slitherlink&problem=floodit", // the worst: likewise, with text
	"/submissions?hidden=only",
	"/submissions?since=2020-01-01&until=2020-12-31",
}

// A servedArchive is an archive of some size, being served.
type servedArchive struct {
	*server
	files  int
	cursor string
}

// history fills an archive, and times its pages beside those of its first tenth.
func (r run) history(ctx context.Context) error {
	path, earlyPath := filepath.Join(r.folder, "club.db"), filepath.Join(r.folder, "early.db")
	s, err := r.serve(ctx, path)
	if err != nil {
		return err
	}
	defer s.stop()
	files := r.cases/casesPerFile*101/100 + 1 // a malformed one has no cases
	late, early, start := servedArchive{server: s, files: files}, servedArchive{files: files / 10}, time.Now()

	size, err := fill(ctx, s, 0, early.files)
	if err != nil {
		return err
	}
	if said, err := exec.CommandContext(ctx, r.program, "backup", earlyPath, "--db", path).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, said)
	}
	if early.server, err = r.serve(ctx, earlyPath); err != nil {
		return err
	}
	defer early.stop()
	if early.cursor, err = firstCursor(ctx, s); err != nil {
		return err
	}
	late.cursor = early.cursor
	rest, err := fill(ctx, s, early.files, files)
	if err != nil {
		return err
	}
	cases := (files - files/101) * casesPerFile
	fmt.Printf("\nFilled with %d cases in %d submissions in %s\n", cases, files, time.Since(start).Round(time.Second))

	if err := r.timePages(ctx, early, late); err != nil {
		return err
	}
	fmt.Printf("Peak memory: %s\n", s.memory(residentPeak))
	s.stop() // which folds the log into the file
	info, err := os.Stat(path)
	if err == nil {
		fmt.Printf("Stored for each case: %d bytes, for %d uploaded\n", info.Size()/int64(cases), (size+rest)/int64(cases))
	}
	return err
}

func firstCursor(ctx context.Context, s *server) (string, error) {
	var (
		reply bytes.Buffer
		page  struct{ Next string }
	)
	if err := (request{url: s.url + "/api/v1/submissions?limit=1"}).send(ctx, &reply); err != nil {
		return "", err
	}
	err := json.Unmarshal(reply.Bytes(), &page)
	return page.Next, err
}

// timePages asks the two archives by turns, so that noise falls on both.
func (r run) timePages(ctx context.Context, early, late servedArchive) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Page\tmedian at a tenth\tmedian\tratio\tp99")
	for _, page := range pages {
		var took [2]timings
		for range r.samples {
			for i, e := range []servedArchive{early, late} {
				address, err := e.address(ctx, page)
				if err == nil {
					err = took[i].add(ctx, request{url: address, gzip: true})
				}
				if err != nil {
					return err
				}
			}
		}
		before, after := took[0].percentile(50), took[1].percentile(50)
		fmt.Fprintf(table, "%s\t%s\t%s\t%.1f\t%s\n", page, millis(before), millis(after), after.Seconds()/before.Seconds(), millis(took[1].percentile(99)))
	}
	return table.Flush()
}

// address fills in a page's blanks.
func (e servedArchive) address(ctx context.Context, page string) (string, error) {
	for strings.Contains(page, "{id}") {
		var (
			id    = strconv.Itoa(1 + rand.IntN(e.files))
			reply bytes.Buffer
		)
		if err := (request{url: e.url + "/api/v1/submissions/" + id}).send(ctx, &reply); err != nil {
			return "", err
		}
		if !bytes.Contains(reply.Bytes(), []byte(`"malformed"`)) {
			page = strings.Replace(page, "{id}", id, 1)
		}
	}
	return e.url + strings.Replace(page, "{cursor}", e.cursor, 1), nil
}
