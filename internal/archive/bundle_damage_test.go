package archive

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"database/sql"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/transfer"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

func TestNothingComesOfADamagedBundle(t *testing.T) {
	a := emptyArchive(t)
	for _, good := range [][]byte{packedFormat1(), exported(t, livedIn(t), "bundle")} {
		const gzipHeader = 10
		for at := gzipHeader; at < len(good); at += 7 {
			flipped := bytes.Clone(good)
			flipped[at] ^= 1
			if z, err := gzip.NewReader(bytes.NewReader(flipped)); err == nil {
				if _, err := io.Copy(io.Discard, z); err == nil {
					continue // the bit was padding
				}
			}
			// A stream cannot be read twice, as a file can.
			if err := a.Transfer.Import(t.Context(), io.MultiReader(bytes.NewReader(flipped)), func(transfer.Imported) {}); err == nil {
				t.Fatalf("a bundle with byte %d changed was imported", at)
			}
		}
	}
	if n := verifyWhole(t, a); n != (submissiondb.Census{}) {
		t.Errorf("the archive holds %+v", n)
	}
}

func TestTimesInTheFutureAreCounted(t *testing.T) {
	text := firstTime.ReplaceAllString(unzipped(t, packedFormat1()), `${1}2999-01-01T00:00:00Z`)
	if done, err := imported(t, emptyArchive(t), []byte(text)); done.Added != 5 || done.Future != 1 || err != nil {
		t.Errorf("imported %+v, %v", done, err)
	}
}

// manyBoards returns an input of boards that no other seed has.
func manyBoards(seed, count int) []byte {
	input := fmt.Appendf(nil, "%d\n", count)
	for i := range count {
		tiles := strings.Map(func(r rune) rune { return r + 1 }, fmt.Sprintf("%0100b", seed<<20+i))
		input = append(input, "10\n"...)
		for row := range 10 {
			input = append(input, tiles[row*10:row*10+10]+"\n"...)
		}
	}
	return input
}

func TestALargeSubmissionTakesShortLinesAndItsBoardsComeOnce(t *testing.T) {
	old, fresh := emptyArchive(t), emptyArchive(t)
	input := append(manyBoards(1, 3000), bytes.Repeat([]byte("\n"), 3<<20)...)
	must(old.Judge.Submit(t.Context(), account.Keeper, submission.Upload{Problem: "floodit", Input: input, Answer: input}))
	mustDo(old.Judge.Rejudge(t.Context(), submissiondb.Filter{}, false, func(submission.Rejudged) {}))
	bundle := exported(t, old, "bundle")
	text := unzipped(t, bundle)
	for line := range strings.Lines(text) {
		if len(line) > 2<<20 {
			t.Errorf("a line has %d bytes", len(line))
		}
	}
	if n := strings.Count(text, `"board"`); n != 3000 {
		t.Errorf("it has %d boards", n)
	}
	must(imported(t, fresh, bundle))
	if unzipped(t, exported(t, fresh, "bundle")) != text {
		t.Error("the copy differs")
	}
}

// An eraser erases submissions once so many bytes are written to it.
type eraser struct {
	bytes.Buffer
	after int
	erase func()
}

func (e *eraser) Write(p []byte) (int, error) {
	if e.erase != nil && e.Len()+len(p) > e.after {
		e.erase()
		e.erase = nil
	}
	return e.Buffer.Write(p)
}

func TestWhatIsErasedDuringAnExportIsLeftOut(t *testing.T) {
	const cases = 600
	noise := make([]byte, 3<<19)
	rand.Read(noise)
	start := func(format string, newer, after int, erased ...int64) []byte {
		a := emptyArchive(t)
		for seed := range 3 {
			must(a.Judge.Submit(t.Context(), account.Keeper, submission.Upload{Problem: "floodit", Input: manyBoards(seed, cases), Answer: noise[:len(noise)>>(20*seed)]}))
		}
		for seed := range newer {
			must(a.Judge.Submit(t.Context(), account.Keeper, submission.Upload{Problem: "floodit", Input: manyBoards(3+seed, 10)}))
		}
		out := &eraser{after: after, erase: func() {
			for _, id := range erased {
				mustDo(a.Submissions.Erase(t.Context(), account.Keeper, id))
			}
		}}
		mustDo(a.Transfer.Export(t.Context(), out, must(transfer.FindExportFormat(format)), submissiondb.Filter{}))
		return out.Bytes()
	}
	// The newer ones are as many as a table reads ahead, so the first is still unread.
	if rows, want := bytes.Count(start("jsonl", 64, 0, 1), []byte("\n")), 2*cases+64*10; rows != want {
		t.Errorf("the table has %d rows, want %d", rows, want)
	}
	// The first is half written by then, and the third not begun.
	bundle := start("bundle", 0, 1000, 1, 3)
	if done, err := imported(t, emptyArchive(t), bundle); done.Added != 1 || err != nil || !strings.Contains(unzipped(t, bundle), "withdrawn") {
		t.Errorf("imported %+v, %v", done, err)
	}
}

func TestSalvageSkipsAndNamesWhatItCannotRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "archive.db")
	a := must(Open(t.Context(), path, solvers.All(), Options{}))
	const count = 100
	for seed := range count {
		must(a.Judge.Submit(t.Context(), account.Keeper, submission.Upload{Problem: "floodit", Input: manyBoards(seed, 3), Note: strings.Repeat("n", 200)}))
	}
	mustDo(a.Close())
	db, data := must(sql.Open("sqlite", path)), must(os.ReadFile(path))
	for table, path := range map[string]string{"submissions": "/000/", "cases": "/002/"} {
		var offset, size int
		mustDo(db.QueryRow(`SELECT pgoffset, pgsize FROM dbstat WHERE name = ? AND path = ?`, table, path).Scan(&offset, &size))
		clear(data[offset : offset+size])
	}
	mustDo(db.Close())
	mustDo(os.WriteFile(path, data, 0o600))

	a = openAtFixtureTime(t, path)
	var (
		bundle bytes.Buffer
		lost   string
	)
	saved := must(transfer.Salvage(t.Context(), a.Transfer, &bundle, submissiondb.Filter{}, func(what string) { lost += what + "\n" }))
	leftOut := strings.Count(lost, "is left out")
	if leftOut == 0 || leftOut > 20 || saved != count-leftOut || !strings.Contains(lost, "import will judge it again") {
		t.Errorf("%d were saved, and it lost:\n%s", saved, lost)
	}
	fresh := emptyArchive(t)
	must(imported(t, fresh, bundle.Bytes()))
	if n := verifyWhole(t, fresh); n.Submissions != saved || n.Cases != 3*saved {
		t.Errorf("the new archive holds %+v", n)
	}
}

func TestWorkKeepsItsOwnerWhereTheAccountIsTheSame(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "archive.db")
	a, other := openAtFixtureTime(t, path), emptyArchive(t)
	ana := account.ActorOf(must(a.Accounts.Add(ctx, account.Keeper, "Ana", fixturePassword, false)))
	must(other.Accounts.Add(ctx, account.Keeper, "Ana", fixturePassword, false))
	restored := openAtFixtureTime(t, must(Backup(ctx, path, path+".backup", fixtureTime)))
	s := must(a.Judge.Submit(ctx, ana, submission.Upload{Problem: "floodit", Input: manyBoards(1, 1)}))
	c := must(a.Submissions.Case(ctx, s.ID, 1, 0))
	must(a.Boards.SaveGame(ctx, ana, c.Board, "", c.Trace))

	for into, want := range map[*Archive]int64{restored: ana.ID, other: 0} {
		must(imported(t, into, exported(t, a, "bundle")))
		c := must(into.Submissions.Case(ctx, 1, 1, 0))
		if game := must(into.Boards.BestGames(ctx, c.Board, 1))[0]; c.Submission.OwnerID != want || game.OwnerID != want {
			t.Errorf("the owners are %d and %d, want %d", c.Submission.OwnerID, game.OwnerID, want)
		}
	}
}
