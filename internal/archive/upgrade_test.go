package archive

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/testing/pack"
	"github.com/contestarchive/contest-archive/store/paging"
)

// The file holds a blank puzzle, an input with a blank and a drawn board, and a
// wrong drawing, as format 4 stored them.
func TestBlankPuzzlesOfFormat4CountAsPuzzles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "archive.db")
	mustDo(os.WriteFile(path, pack.Gunzip(must(os.ReadFile("testdata/puzzles-in-format-4.db.gz"))), 0o600))
	a := openAtFixtureTime(t, path)
	verifyWhole(t, a)

	s := must(a.History.Statistics(t.Context(), "slitherlink", time.UTC))
	if got, want := fmt.Sprint(s.Verdicts, s.Faults), "[{invalid 2} {puzzle 1}] [{branch 1} {dead-end 1} {wrong-clue 1}]"; got != want {
		t.Errorf("the statistics are %s, want %s", got, want)
	}
	for query, want := range map[string]string{
		"blank=only":                    "[blank.in]",
		"blank=exclude&hidden=include":  "[wrong.in mixed.in]",
		"verdict=invalid":               "[wrong.in mixed.in blank.in]",
		"verdict=invalid&blank=exclude": "[wrong.in mixed.in]",
		"q=blank":                       "[blank.in]",
	} {
		var names []string
		for _, s := range must(a.History.List(t.Context(), must(a.History.ParseFilter(must(url.ParseQuery(query)), time.UTC)), paging.Request{Limit: 10})).Rows {
			names = append(names, s.Name)
		}
		if fmt.Sprint(names) != want {
			t.Errorf("%s finds %s, want %s", query, names, want)
		}
	}
}
