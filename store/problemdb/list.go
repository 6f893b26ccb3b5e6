package problemdb

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Query chooses a page of problems.
type Query struct {
	// Search has words that must all be in the slug, a name, the contest, a
	// keyword or an author's name, whatever their case and accents.
	Search string
	// Contest, if set, is a contest's exact name.
	Contest string
	// Cursor is a List's Next, or empty for the first page.
	Cursor string
	// Limit is the size of the page, up to catalog.MaxLimit. Zero means 100.
	Limit int
}

// A search reads the problems in order until its page is full, which is quick
// enough for thousands (see BenchmarkProblemList). Its longest word (?4) is looked
// for first, because that is cheaper than going through the rest (?5).
const (
	matchesSearch = ` AND sort_key > ?3 AND instr(words, ?4)
		AND (?5 = '[]' OR NOT EXISTS (SELECT 1 FROM json_each(?5) WHERE NOT instr(words, value)))`
	selectPage          = selectProblems + matchesSearch + ` ORDER BY sort_key LIMIT +?6 -- scans: the search's words`
	selectPageOfContest = selectProblems + matchesSearch + ` AND contest = ?7 ORDER BY sort_key LIMIT +?6 -- scans: the search's words`
)

// List returns the problems after a sort key that have all of some folded words, and
// are of a contest if one is named.
func (ps *Problems) List(ctx context.Context, by Viewer, contest string, words []string, after string, limit int) ([]Problem, error) {
	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	var first string
	if len(words) > 0 {
		first, words = words[0], words[1:]
	}
	rest, _ := json.Marshal(append([]string{}, words...))
	query, args := selectPage, []any{by.arg(), ps.db.Now().UnixMicro(), after, first, string(rest), limit}
	if contest != "" {
		query, args = selectPageOfContest, append(args, contest)
	}
	return sqlite.All(ctx, ps.db, scanProblem, query, args...)
}

// Contest is a contest's name, with how many of its problems the actor may see.
type Contest struct {
	Name     string
	Problems int
}

// Contests lists the contests that have a problem to show.
func (ps *Problems) Contests(ctx context.Context, by Viewer) ([]Contest, error) {
	return sqlite.All(ctx, ps.db, func(rows *sql.Rows) (contest Contest, err error) {
		err = rows.Scan(&contest.Name, &contest.Problems)
		return contest, err
	}, `SELECT contest, count(*) FROM problems WHERE contest > '' AND `+visible+` GROUP BY contest`, by.arg(), ps.db.Now().UnixMicro())
}

// Fold drops case and accents, so that "oversattning" finds "Översättning".
// Its results are stored, so it must not change.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(typed.Fold(text)))
}
