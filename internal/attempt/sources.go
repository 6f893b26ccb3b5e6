package attempt

import (
	"archive/zip"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// ExportSources writes a zip with each person's best attempt at each problem, of those that
// [Attempts.List] would give, as PERSON/PROBLEM/FILE. Of equal attempts it takes the newest.
//
// JPlag takes each folder at the top for one person's work, and would compare a
// person's attempts as one long program if the zip had them all.
func (as *Attempts) ExportSources(ctx context.Context, by account.Actor, f attemptdb.Filter, w io.Writer) error {
	best := map[personAtProblem]attemptdb.Attempt{}
	err := as.eachPage(ctx, by, f, func(list []attemptdb.Attempt) error {
		for _, a := range list {
			key := personAtProblem{a.OwnerID, a.Problem}
			if newer, seen := best[key]; !seen || worth(a) > worth(newer) || a.Ran() && !newer.Ran() {
				best[key] = a
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	z := zip.NewWriter(w)
	for _, a := range slices.SortedFunc(maps.Values(best), func(a, b attemptdb.Attempt) int { return cmp.Compare(a.ID, b.ID) }) {
		source, err := as.stored.Source(ctx, a)
		if err != nil {
			return err
		}
		file, err := z.CreateHeader(&zip.FileHeader{Name: path.Join(folderOf(a), a.Problem, safeName(a.Name)), Method: zip.Deflate, Modified: a.Created})
		if err == nil {
			_, err = file.Write(source)
		}
		if err != nil {
			return err
		}
	}
	return z.Close()
}

// folderOf adds the account's id to a name that had to be changed, since another may now be the same.
func folderOf(a attemptdb.Attempt) string {
	name := safeName(a.Person)
	if name != a.Person || name == "" {
		return fmt.Sprintf("%s(%d)", name, a.OwnerID)
	}
	return name
}

// unsafeInName matches what some system cannot have in a file's name, and the brackets of folderOf.
var unsafeInName = regexp.MustCompile(`[/\\:*?"<>|()]|^[. ]|[. ]$`)

func safeName(name string) string { return unsafeInName.ReplaceAllString(name, "_") }
