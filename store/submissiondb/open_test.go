package submissiondb

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/contestarchive/contest-archive/migrations"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

func namesIn(t *testing.T, folder string) (names []string) {
	entries, err := os.ReadDir(folder)
	check(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func mustContain(t *testing.T, err error, want string) {
	if t.Helper(); err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("error %v, want one that says %q", err, want)
	}
}

func TestManyStartOnOneNewFile(t *testing.T) {
	for range 5 {
		path := filepath.Join(t.TempDir(), "archive.db")
		var starters sync.WaitGroup
		for i := range 6 {
			starters.Go(func() {
				db, err := open(t.Context(), path, sqlite.Options{})
				if err == nil {
					_, _, err = db.Add(t.Context(), entryNamed(fmt.Sprint(i)))
					db.file.Close()
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		starters.Wait()
		db := openAt(t, path)
		equal(t, "submissions", whole(t, db).Submissions, 6)
		check(t, db.file.Close())
		equal(t, "the folder", namesIn(t, filepath.Dir(path)), []string{"archive.db"})
	}
}

func TestAnyFileNameWillDo(t *testing.T) {
	folder, name := t.TempDir(), "club #1 100% é&x=y.db"
	db := openAt(t, filepath.Join(folder, name))
	file := pathOf(t, db)
	check(t, sqlite.Backup(t.Context(), file, filepath.Join(folder, "it's "+name)))
	check(t, db.file.Close())
	equal(t, "the folder", namesIn(t, folder), []string{name, "it's " + name})
}

// nextVersion returns the migrations of a version with one more.
func nextVersion(t *testing.T, script string) fs.FS {
	next := fstest.MapFS{"9000_next.sql": {Data: []byte("-- +goose Up\n" + script)}}
	names, err := fs.Glob(migrations.Files, "*.sql")
	check(t, err)
	for _, name := range names {
		data, err := migrations.Files.ReadFile(name)
		check(t, err)
		next[name] = &fstest.MapFile{Data: data}
	}
	return next
}

func migrate(t *testing.T, path string, migrations fs.FS) error {
	db, err := sqlite.Open(t.Context(), path, migrations, sqlite.Options{})
	if err != nil {
		return err
	}
	return db.Close()
}

func TestUpgrade(t *testing.T) {
	t.Parallel()
	db := openNew(t)
	file := pathOf(t, db)
	mustAdd(t, db, entryNamed("old"))
	released, err := fs.Glob(migrations.Files, "*.sql")
	check(t, err)
	aside := fmt.Sprint(file, ".format-", len(released))

	next := nextVersion(t, `UPDATE submissions SET name = 'new';`)
	mustContain(t, migrate(t, file, next), "another program has it open")
	check(t, db.file.Close())
	equal(t, "the folder", namesIn(t, filepath.Dir(file)), []string{"archive.db"})

	mustContain(t, migrate(t, file, nextVersion(t, "DELETE FROM submissions;\nSELECT * FROM nowhere;")), "nowhere")
	db = openAt(t, file)
	equal(t, "submissions after a failed upgrade", whole(t, db).Submissions, 1)
	check(t, db.file.Close())

	check(t, migrate(t, file, next))
	_, err = open(t.Context(), file, sqlite.Options{})
	mustContain(t, err, "newer version")
	check(t, sqlite.Backup(t.Context(), file, file+".backup"))
	for _, path := range []string{aside, aside + ".2"} {
		equal(t, "the copy's submission", listIDs(t, openAt(t, path), Filter{IDs: []int64{1}, Text: "old"}, 10), []int64{1})
	}
}

func TestBackupIsOneMoment(t *testing.T) {
	db := openNew(t)
	file := pathOf(t, db)
	var writing sync.WaitGroup
	defer writing.Wait()
	writing.Go(func() {
		for i := range 200 {
			if _, _, err := db.Add(t.Context(), entryNamed(fmt.Sprint(i))); err != nil {
				t.Error(err)
			}
		}
	})
	for i := range 4 {
		acknowledged := mustAdd(t, db, entryNamed(fmt.Sprint("mark ", i)))
		dest := fmt.Sprint(file, i)
		check(t, sqlite.Backup(t.Context(), file, dest))
		restored := openAt(t, dest)
		whole(t, restored)
		s, err := restored.Submission(t.Context(), acknowledged.ID)
		check(t, err)
		equal(t, "the submission", s, acknowledged)
		whole(t, db)
	}
}

func TestEraseLeavesNoBytes(t *testing.T) {
	db := openNew(t)
	file := pathOf(t, db)
	mustAdd(t, db, entryNamed("other"))
	check(t, db.Erase(t.Context(), mustAdd(t, db, entryNamed("a secret")).ID))
	mustAdd(t, db, entryNamed("later"))
	for _, path := range []string{file, file + "-wal"} {
		data, err := os.ReadFile(path)
		check(t, err)
		equal(t, path+" holds it", bytes.Contains(data, []byte("a secret")), false)
	}
}

func TestANewArchiveIsItsOwnersAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no such mode here")
	}
	path := filepath.Join(t.TempDir(), "archive.db")
	db, err := open(t.Context(), path, sqlite.Options{})
	check(t, err)
	defer db.file.Close()
	info, err := os.Stat(path)
	check(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("its mode is %v", info.Mode())
	}
}
