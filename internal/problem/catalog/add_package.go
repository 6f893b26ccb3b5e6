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
	"github.com/contestarchive/contest-archive/internal/problem/icpc"
	"github.com/contestarchive/contest-archive/internal/problem/statement"
	"github.com/contestarchive/contest-archive/internal/text/typed"
)

// adder is one call of Add.
type adder struct {
	*Catalog
	options    AddOptions
	converters statement.Tools
	files      *addition
	// paths has the path of the package that took each slug.
	paths map[string]string
}

// prepare reads a package and writes its files. An error ends the addition.
func (a *adder) prepare(ctx context.Context, source *icpc.Source, folder icpc.Folder) (change, error) {
	folder.Slug = icpc.Slug(a.options.Prefix + "-" + folder.Slug)
	old, err := a.Find(ctx, account.Keeper, folder.Slug)
	if err != nil && errs.KindOf(err) != errs.NotFound {
		return change{}, err
	}
	pkg, files, err := source.Read(ctx, folder, icpc.Options{TimeLimit: cmp.Or(a.options.TimeLimit, old.TimeLimit)})
	if err == nil {
		err = a.checkSlug(ctx, folder, pkg, old)
	}
	if kind := errs.KindOf(err); ctx.Err() == nil && (kind == errs.Invalid || kind == errs.TooLarge) {
		return change{Outcome: Outcome{Problem: Problem{Slug: folder.Slug}, Status: Refused, Reason: typed.OneLine(err.Error())}}, nil
	} else if err != nil {
		return change{}, cmp.Or(ctx.Err(), err)
	}
	a.paths[folder.Slug] = folder.Path

	ch := newChange(pkg, a.options.Hidden || pkg.Embargo.After(a.db.Now()))
	var stored version
	if old.id != 0 {
		if stored, err = readVersion(ctx, a.db, old.id, old.Version); err != nil {
			return change{}, err
		}
	}
	unchanged := stored.digest == ch.digest
	if unchanged && !stored.improvable {
		return change{Outcome: Outcome{Problem: old, Status: Unchanged}}, nil
	}
	converted, err := a.converters.Convert(ctx, pkg, files, func(path string) string { return FileAddress(pkg.Slug, statementFolder+path) })
	if err != nil {
		return change{}, err
	}
	if unchanged && converted.Improvable {
		return change{Outcome: Outcome{Problem: old, Status: Unchanged, Notes: oneLineEach(converted.Notes)}}, nil
	}
	if pkg.Embargo.After(a.db.Now()) {
		pkg.Notes = append(pkg.Notes, "It is not to be published before "+pkg.Embargo.Format(time.DateOnly)+", so it starts hidden.")
	}
	if len(pkg.Included) > 0 {
		pkg.Notes = append(pkg.Notes, "The files in include are built with each student's program, which can read and print them. Keep no secret there.")
	}
	pkg.Notes = oneLineEach(append(pkg.Notes, converted.Notes...))
	ch.Notes, ch.improvable = pkg.Notes, converted.Improvable
	ch.packageHash, ch.pageHash, err = a.store(ctx, pkg, madeFiles{converted.Made, files}, newPage(pkg, converted))
	return ch, err
}

// checkSlug refuses a package whose slug cannot be used, or is another problem's.
func (a *adder) checkSlug(ctx context.Context, folder icpc.Folder, pkg *problem.Problem, old Problem) error {
	var owner string
	switch slug := folder.Slug; {
	case slug == "" || utf8.RuneCountInString(slug) > maxSlug:
		return errs.Errorf(errs.Invalid, "%s: the folder's name must have 1 to %d letters or digits", folder.Path, maxSlug)
	case old.BuiltIn != nil:
		owner = "a built-in problem"
	case a.paths[slug] != "":
		owner = a.paths[slug]
	case old.id != 0 && old.Title != titleOf(pkg):
		stored, _, err := a.Package(ctx, account.Keeper, old.Slug, old.Version)
		if err != nil || old.Contest == contestOf(pkg) && shareTest(stored, pkg) {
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

// store writes the public files first, so that a file which is also named as a
// secret one, as a sample is, is stored once.
func (a *adder) store(ctx context.Context, pkg *problem.Problem, files problem.Opener, page Page) (packageHash, pageHash string, err error) {
	for _, file := range page.files() {
		if err := a.files.store(ctx, files, file, false); err != nil {
			return "", "", err
		}
	}
	for _, file := range pkg.Files() {
		if err := a.files.store(ctx, files, file, true); err != nil {
			return "", "", err
		}
	}
	if packageHash, err = a.files.storeJSON(ctx, pkg, true); err != nil {
		return "", "", err
	}
	if pageHash, err = a.files.storeJSON(ctx, page, false); err != nil {
		return "", "", err
	}
	return packageHash, pageHash, a.files.flush(ctx)
}

// oneLineEach cleans notes, which quote the package, for a terminal.
func oneLineEach(notes []string) []string {
	for i, note := range notes {
		notes[i] = typed.OneLine(note)
	}
	return notes
}
