package catalog

import (
	"cmp"
	"context"
	"slices"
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
	limit, err := a.timeLimitFor(ctx, old)
	if err != nil {
		return ch, err
	}
	pkg, files, err := source.Read(ctx, folder, load.Options{TimeLimit: limit})
	if err == nil {
		ch = problemdb.NewChange(pkg, a.options.Hidden || pkg.Embargo.After(a.now()))
		err = a.checkSlug(ctx, folder, pkg, ch.Problem, old)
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
		return ch, nil
	}
	if pkg.Embargo.After(a.now()) {
		pkg.Notes = append(pkg.Notes, "It is not to be published before "+pkg.Embargo.Format(time.DateOnly)+", so it starts hidden.")
	}
	if len(pkg.Included) > 0 {
		pkg.Notes = append(pkg.Notes, "The files in include are built with each student's program, which can read and print them. Keep no secret there.")
	}
	pkg.Notes = oneLineEach(append(pkg.Notes, converted.Notes...))
	ch.Notes, ch.Improvable = pkg.Notes, converted.Improvable
	err = a.files.Store(ctx, &ch.Version, pkg, newPage(pkg, converted), converted.Made, files)
	return ch, err
}

// timeLimitFor gives the limit for a package that states none: the one given
// now, or else one that was given for the problem before.
func (a *adder) timeLimitFor(ctx context.Context, old problemdb.Problem) (time.Duration, error) {
	if a.options.TimeLimit > 0 || old.Slug == "" || old.BuiltIn != nil {
		return a.options.TimeLimit, nil
	}
	page, err := a.stored.Page(ctx, old)
	if err != nil || !page.Limits.Given() {
		return 0, err
	}
	return page.Limits.Time, nil
}

// checkSlug refuses a package whose slug cannot be used, or is another problem's.
func (a *adder) checkSlug(ctx context.Context, folder load.Folder, pkg *problem.Problem, fresh, old problemdb.Problem) error {
	var owner string
	switch slug := folder.Slug; {
	case slug == "" || utf8.RuneCountInString(slug) > maxSlug:
		return errs.Errorf(errs.Invalid, "%s: the folder's name must have 1 to %d letters or digits", folder.Path, maxSlug)
	case old.BuiltIn != nil:
		owner = "a built-in problem"
	case a.paths[slug] != "":
		owner = a.paths[slug]
	case old.Version != 0 && old.Title != fresh.Title:
		stored, _, err := a.Package(ctx, account.Keeper, old.Slug, old.Version)
		if err != nil || old.Contest == fresh.Contest && shareTest(stored, pkg) {
			return err
		}
		owner = "another problem, " + old.Title + " (" + cmp.Or(old.Contest, "no contest") + ")"
	default:
		return nil
	}
	return errs.Errorf(errs.Invalid, "%s: the slug %s belongs to %s; rename the folder, or give a prefix (--prefix)", folder.Path, folder.Slug, owner)
}

// shareTest reports whether two packages have a test with the same input and answer.
func shareTest(a, b *problem.Problem) bool {
	tests := map[[2]string]bool{}
	for _, test := range a.Tests {
		tests[[2]string{test.Input.Hash, test.Answer.Hash}] = true
	}
	return slices.ContainsFunc(b.Tests, func(test problem.Test) bool { return tests[[2]string{test.Input.Hash, test.Answer.Hash}] })
}

// oneLineEach cleans notes, which quote the package, for a terminal.
func oneLineEach(notes []string) []string {
	for i, note := range notes {
		notes[i] = typed.OneLine(note)
	}
	return notes
}
