package contest

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/clics"
	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/contestdb"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

// Import stores a contest that was held elsewhere, with any of its problems' packages.
// Damaged files store nothing. The same contest again changes nothing, and a fuller copy
// replaces its results.
func (cs *Contests) Import(ctx context.Context, by account.Actor, u *Upload, options catalog.AddOptions) (done contestdb.Import, err error) {
	if !by.Admin {
		return done, errs.Errorf(errs.Forbidden, "only an admin can import a contest")
	}
	if len(u.Files) == 0 {
		return done, errs.Errorf(errs.Invalid, "there is no event feed or contest package: give one, even if the contest is here and lacks only its problems")
	}
	c, err := clics.Read(ctx, u.Files...)
	if err != nil {
		return done, err
	}
	done = contestdb.Import{Title: c.Name, Teams: len(c.Teams), Problems: len(c.Problems), Attempts: len(c.Attempts), Notes: c.Notes}
	if len(u.Problems) > 0 {
		if err := cs.db.CheckImport(ctx, c); err != nil {
			return done, err
		}
		if done.Packages, err = cs.catalog.Add(ctx, by, options, u.Problems...); err != nil {
			return done, err
		}
	}
	var folders []load.Folder
	for _, source := range u.Problems {
		folders = append(folders, source.Folders...)
	}
	done.Notes = append(done.Notes, match(c.Problems, folders, done.Packages)...)

	if done.ID, done.Status, err = cs.db.Import(ctx, c); err != nil {
		return done, err
	}
	stored, err := cs.db.ImportedProblems(ctx, done.ID)
	done.Notes = append(done.Notes, missingPackages(stored)...)
	return done, err
}

// match gives each problem the slug of its package. The surest signs go first, so that a
// weaker one takes no package from another problem. It returns a note for each match whose names differ.
func match(problems []rank.Problem, folders []load.Folder, added []problemdb.Outcome) (notes []string) {
	taken := make([]bool, len(added))
	isNamed := func(i int, name string) bool {
		folder, name := folders[i].Path, problem.Slug(name)
		return name == problem.Slug(path.Base(folder)) || name == problem.Slug(path.Base(path.Dir(folder)))
	}
	for sign, matches := range []func(p rank.Problem, i int) bool{
		func(p rank.Problem, i int) bool {
			return typed.Fold(strings.TrimPrefix(p.Name, p.Label+": ")) == typed.Fold(added[i].Problem.Title) && p.Name != ""
		},
		func(p rank.Problem, i int) bool { return isNamed(i, p.ID) },
		func(p rank.Problem, i int) bool { return isNamed(i, p.Label) },
	} {
		for n := range problems {
			for i, outcome := range added {
				if problems[n].Slug == "" && !taken[i] && outcome.Status != problemdb.Refused && matches(problems[n], i) {
					problems[n].Slug, taken[i] = outcome.Problem.Slug, true
					if p := problems[n]; sign > 0 && p.Name != "" {
						notes = append(notes, fmt.Sprintf("problem %s, %s, gets the package %s by its folder, though that is called %s", p.Label, p.Name, p.Slug, outcome.Problem.Title))
					}
				}
			}
		}
	}
	return notes
}

func missingPackages(problems []rank.Problem) []string {
	if !slices.ContainsFunc(problems, func(p rank.Problem) bool { return p.Slug != "" }) {
		return []string{"no package matches any of its problems, so it has a scoreboard but cannot be sat"}
	}
	var labels []string
	for _, p := range problems {
		if p.Slug == "" {
			labels = append(labels, p.Label)
		}
	}
	if len(labels) == 0 {
		return nil
	}
	return []string{"no package has the name, id or label of " + english.PluralWord(len(labels), "problem", "") + " " + english.WordSeries(labels, "and") + ", which a sitting will lack"}
}
