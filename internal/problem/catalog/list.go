package catalog

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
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
	// Limit is the size of the page, up to MaxLimit. Zero means 100.
	Limit int
}

// The sizes of a page.
const (
	defaultLimit = 100
	MaxLimit     = 500
)

// List is a page of problems: the built-in ones, then the others by contest
// and title.
type List struct {
	Problems []Problem
	// Next is the cursor of the next page, or empty on the last.
	Next string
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

// List returns a page of the problems that the actor may see.
func (c *Catalog) List(ctx context.Context, by account.Actor, q Query) (List, error) {
	after, err := base64.RawURLEncoding.DecodeString(q.Cursor)
	if err != nil {
		return List{}, errs.Errorf(errs.Invalid, "the cursor is not one that a list of problems gave")
	}
	if q.Limit < 0 {
		return List{}, errs.Errorf(errs.Invalid, "limit must be 1 or more")
	}
	search, err := typed.Line("search", q.Search, typed.MaxName)
	if err != nil {
		return List{}, err
	}
	limit, words := min(cmp.Or(q.Limit, defaultLimit), MaxLimit), strings.Fields(fold(search))

	var problems []Problem
	for i, problem := range c.builtIn {
		p := builtInProblem(problem)
		p.sortKey = fmt.Sprintf("0%04d", i)
		text := fold(p.Slug + " " + p.Title + " " + p.Contest)
		lacks := func(word string) bool { return !strings.Contains(text, word) }
		if p.sortKey > string(after) && (q.Contest == "" || q.Contest == p.Contest) && !slices.ContainsFunc(words, lacks) {
			problems = append(problems, p)
		}
	}

	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	var first string
	if len(words) > 0 {
		first, words = words[0], words[1:]
	}
	rest, _ := json.Marshal(append([]string{}, words...))
	query, args := selectPage, []any{by.Admin, c.db.Now().UnixMicro(), string(after), first, string(rest), limit + 1}
	if q.Contest != "" {
		query, args = selectPageOfContest, append(args, q.Contest)
	}
	packaged, err := sqlite.All(ctx, c.db, scanProblem, query, args...)
	list := List{Problems: append(problems, packaged...)}
	if len(list.Problems) > limit {
		list.Problems = list.Problems[:limit]
		list.Next = base64.RawURLEncoding.EncodeToString([]byte(list.Problems[limit-1].sortKey))
	}
	return list, err
}

// Contest is a contest's name, with how many of its problems the actor may see.
type Contest struct {
	Name     string
	Problems int
}

// Contests lists the contests of the packaged problems that the actor may see.
func (c *Catalog) Contests(ctx context.Context, by account.Actor) ([]Contest, error) {
	return sqlite.All(ctx, c.db, func(rows *sql.Rows) (contest Contest, err error) {
		err = rows.Scan(&contest.Name, &contest.Problems)
		return contest, err
	}, `SELECT contest, count(*) FROM problems WHERE contest > '' AND `+visible+` GROUP BY contest`, by.Admin, c.db.Now().UnixMicro())
}

// fold drops case and accents, so that "oversattning" finds "Översättning".
// Its results are stored, so it must not change.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(typed.Fold(text)))
}
