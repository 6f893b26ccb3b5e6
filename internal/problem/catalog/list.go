package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

// The sizes of a page.
const (
	defaultLimit = 100
	MaxLimit     = 500
)

// List returns a page of the problems that the actor may see: the built-in ones, then
// the others by contest and title.
func (c *Catalog) List(ctx context.Context, by account.Actor, q problemdb.Query) (page paging.Page[problemdb.Problem], err error) {
	search, err := typed.Line("search", q.Search, typed.MaxName)
	if err != nil {
		return page, err
	}
	words := strings.Fields(problemdb.Fold(search))
	request := paging.Request{Cursor: q.Cursor, Limit: min(cmp.Or(q.Limit, defaultLimit), MaxLimit)}
	return paging.Read(request, "", func(p problemdb.Problem) string { return p.SortKey }, func(after string, limit int) (problems []problemdb.Problem, _ error) {
		for i, problem := range c.builtIn {
			p := builtInProblem(problem)
			p.SortKey = fmt.Sprintf("0%04d", i)
			text := problemdb.Fold(p.Slug + " " + p.Title + " " + p.Contest)
			lacks := func(word string) bool { return !strings.Contains(text, word) }
			if p.SortKey > after && (q.Contest == "" || q.Contest == p.Contest) && !slices.ContainsFunc(words, lacks) {
				problems = append(problems, p)
			}
		}
		packaged, err := c.stored.List(ctx, viewer(by), q.Contest, words, after, limit)
		return append(problems, packaged...), err
	})
}

// Contests lists the contests of the packaged problems that the actor may see.
func (c *Catalog) Contests(ctx context.Context, by account.Actor) ([]problemdb.Contest, error) {
	return c.stored.Contests(ctx, viewer(by))
}
