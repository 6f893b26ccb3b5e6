package catalog

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

// The sizes of a page.
const (
	defaultLimit = 100
	MaxLimit     = 500
)

// List is a page of problems: the built-in ones, then the others by contest
// and title.
type List struct {
	Problems []problemdb.Problem
	// Next is the cursor of the next page, or empty on the last.
	Next string
}

// List returns a page of the problems that the actor may see.
func (c *Catalog) List(ctx context.Context, by account.Actor, q problemdb.Query) (List, error) {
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
	limit, words := min(cmp.Or(q.Limit, defaultLimit), MaxLimit), strings.Fields(problemdb.Fold(search))

	var problems []problemdb.Problem
	for i, problem := range c.builtIn {
		p := builtInProblem(problem)
		p.SortKey = fmt.Sprintf("0%04d", i)
		text := problemdb.Fold(p.Slug + " " + p.Title + " " + p.Contest)
		lacks := func(word string) bool { return !strings.Contains(text, word) }
		if p.SortKey > string(after) && (q.Contest == "" || q.Contest == p.Contest) && !slices.ContainsFunc(words, lacks) {
			problems = append(problems, p)
		}
	}

	packaged, err := c.stored.List(ctx, by.Admin, q.Contest, words, string(after), limit+1)
	list := List{Problems: append(problems, packaged...)}
	if len(list.Problems) > limit {
		list.Problems = list.Problems[:limit]
		list.Next = base64.RawURLEncoding.EncodeToString([]byte(list.Problems[limit-1].SortKey))
	}
	return list, err
}

// Contests lists the contests of the packaged problems that the actor may see.
func (c *Catalog) Contests(ctx context.Context, by account.Actor) ([]problemdb.Contest, error) {
	return c.stored.Contests(ctx, by.Admin)
}
