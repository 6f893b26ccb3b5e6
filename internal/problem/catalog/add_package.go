package catalog

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/problem/statement"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

// adder is one call of Add.
type adder struct {
	*Catalog
	options    AddOptions
	converters statement.Tools
	files      *problemdb.Addition
	// paths has the path of the package that took each slug.
	paths map[string]string
}

// prepare reads a package and writes its files. An error ends the addition.
func (a *adder) prepare(ctx context.Context, source *load.Source, folder load.Folder) (ch problemdb.Change, err error) {
	folder.Slug = problem.Slug(a.options.Prefix + "-" + folder.Slug)
	old, err := a.Find(ctx, account.Keeper, folder.Slug)
	if err != nil && errs.KindOf(err) != errs.NotFound {
		return ch, err
	}
	var oldPackage *problem.Problem
	options := load.Options{TimeLimit: a.options.TimeLimit}
	if old.Version != 0 && old.BuiltIn == nil {
		if oldPackage, err = a.stored.Package(ctx, old, old.Version); err != nil {
			return ch, err
		}
		if oldPackage.Limits.Given() {
			options.TimeLimit = cmp.Or(options.TimeLimit, oldPackage.Limits.Time)
		}
	}
	pkg, files, err := source.Read(ctx, folder, options)
	if err == nil {
		ch = problemdb.NewChange(pkg, a.options.Hidden || pkg.Embargo.After(a.now()))
		err = a.checkSlug(folder, old, oldPackage == nil || isVersionOf(oldPackage, pkg))
	}
	if kind := errs.KindOf(err); ctx.Err() == nil && (kind == errs.Invalid || kind == errs.TooLarge) {
		ch.Problem, ch.Status, ch.Reason = problemdb.Problem{Slug: folder.Slug}, problemdb.Refused, typed.OneLine(err.Error())
		return ch, nil
	} else if err != nil {
		return ch, cmp.Or(ctx.Err(), err)
	}
	a.paths[folder.Slug] = folder.Path

	var stored problemdb.Version
	if old.Version != 0 {
		if stored, err = a.Version(ctx, old, old.Version); err != nil {
			return ch, err
		}
	}
	unchanged := stored.Digest == ch.Digest
	if unchanged && !stored.Improvable {
		ch.Problem, ch.Status = old, problemdb.Unchanged
		return ch, nil
	}
	converted, err := a.converters.Convert(ctx, pkg, files, func(path string) string { return problemdb.FileAddress(pkg.Slug, problemdb.StatementFolder+path) })
	if err != nil {
		return ch, err
	}
	if unchanged && converted.Improvable {
		ch.Problem, ch.Status, ch.Notes = old, problemdb.Unchanged, oneLineEach(converted.Notes)
		ch.Warnings = ch.Notes
		return ch, nil
	}
	if pkg.Embargo.After(a.now()) {
		pkg.Warn("It is not to be published before %s, so it starts hidden.", pkg.Embargo.Format(time.DateOnly))
	}
	if len(pkg.Included) > 0 {
		pkg.Warn("The files in include are built with each student's program, which can read and print them. Keep no secret there.")
	}
	for _, note := range converted.Notes {
		pkg.Warn("%s", note)
	}
	ch.Notes, ch.Warnings, ch.Improvable = pkg.Notes, pkg.Warnings, converted.Improvable
	err = a.files.Store(ctx, &ch.Version, pkg, newPage(pkg, converted), problem.Openers{converted.Made, files})
	return ch, err
}

// checkSlug refuses a package whose slug cannot be used, or is another problem's.
func (a *adder) checkSlug(folder load.Folder, old problemdb.Problem, mayReplace bool) error {
	var owner, more string
	switch slug := folder.Slug; {
	case slug == "" || utf8.RuneCountInString(slug) > maxSlug:
		return errs.Errorf(errs.Invalid, "%s: the folder's name must have 1 to %d letters or digits", folder.Path, maxSlug)
	case old.BuiltIn != nil:
		owner = "a built-in problem"
	case a.paths[slug] != "":
		owner = a.paths[slug]
	case !mayReplace:
		owner = "another problem, " + old.Title + " (" + cmp.Or(old.Contest, "no contest") + ")"
		more = ". A new version of that problem must keep one of its tests, or its uuid; or else remove it first"
	default:
		return nil
	}
	return errs.Errorf(errs.Invalid, "%s: the slug %s belongs to %s; rename the folder, or give a prefix (--prefix)%s", folder.Path, folder.Slug, owner, more)
}

// isVersionOf reports whether a package is the same problem as a stored one, and so may
// inherit its attempts. A slug and a title prove nothing: many contests have a problem "a".
func isVersionOf(old, fresh *problem.Problem) bool {
	if old.UUID != "" && old.UUID == fresh.UUID || len(old.Tests) == 0 {
		return true
	}
	sameTitle := old.Title == fresh.Title
	if !sameTitle && old.Contest != fresh.Contest {
		return false
	}
	// Every answer may have been mended, if the statement shows that the task is the same.
	sameTask := sameTitle && len(old.Statements) > 0 && slices.Equal(old.Statements, fresh.Statements)
	answers := map[string]string{} // by input
	inputOf := func(t problem.Test) string { return t.Input.Hash + strings.Join(t.Command, " ") }
	for _, test := range old.Tests {
		answers[inputOf(test)] = test.Answer.Hash
	}
	return slices.ContainsFunc(fresh.Tests, func(test problem.Test) bool {
		answer, shared := answers[inputOf(test)]
		return shared && (sameTask || answer == test.Answer.Hash)
	})
}

// oneLineEach cleans notes, which quote the package, for a terminal.
func oneLineEach(notes []string) []string {
	for i, note := range notes {
		notes[i] = typed.OneLine(note)
	}
	return notes
}
