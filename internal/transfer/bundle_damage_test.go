package transfer_test

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"database/sql"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/archive/archivetest"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/transfer"
	"github.com/contestarchive/contest-archive/internal/transfer/bundle"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

func TestNothingComesOfADamagedBundle(t *testing.T) {
	a := archivetest.New(t)
	for _, good := range [][]byte{packedFormat1(), archivetest.Export(t, livedIn(t), "bundle")} {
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
			if _, err := bundle.Open(io.MultiReader(bytes.NewReader(flipped))); err == nil {
				t.Fatalf("a bundle with byte %d changed was taken for whole", at)
			}
		}
	}
	if n := archivetest.Verify(t, a); n != (submissiondb.Census{}) {
		t.Errorf("the archive holds %+v", n)
	}
}

func TestTimesInTheFutureAreCounted(t *testing.T) {
	text := firstTime.ReplaceAllString(unzipped(packedFormat1()), `${1}2999-01-01T00:00:00Z`)
	if done, err := archivetest.Import(t, archivetest.New(t), []byte(text)); done.Added != 5 || done.Future != 1 || err != nil {
		t.Errorf("imported %+v, %v", done, err)
	}
}

func TestALargeSubmissionTakesShortLinesAndItsBoardsComeOnce(t *testing.T) {
	old, fresh := archivetest.New(t), archivetest.New(t)
	input := append(archivetest.ManyBoards(1, 3000), bytes.Repeat([]byte("\n"), 3<<20)...)
	archivetest.Must(old.Submissions.Submit(t.Context(), account.Keeper, submission.Upload{Problem: "floodit", Input: input, Answer: input}))
	archivetest.MustDo(old.Submissions.Rejudge(t.Context(), submissiondb.Filter{}, false, func(submission.Rejudged) {}))
	bundle := archivetest.Export(t, old, "bundle")
	text := unzipped(bundle)
	for line := range strings.Lines(text) {
		if len(line) > 2<<20 {
			t.Errorf("a line has %d bytes", len(line))
		}
	}
	if n := strings.Count(text, `"board"`); n != 3000 {
		t.Errorf("it has %d boards", n)
	}
	archivetest.Must(archivetest.Import(t, fresh, bundle))
	if unzipped(archivetest.Export(t, fresh, "bundle")) != text {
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
		a := archivetest.New(t)
		for seed := range 3 {
			archivetest.Must(a.Submissions.Submit(t.Context(), account.Keeper, submission.Upload{Problem: "floodit", Input: archivetest.ManyBoards(seed, cases), Answer: noise[:len(noise)>>(20*seed)]}))
		}
		for seed := range newer {
			archivetest.Must(a.Submissions.Submit(t.Context(), account.Keeper, submission.Upload{Problem: "floodit", Input: archivetest.ManyBoards(3+seed, 10)}))
		}
		out := &eraser{after: after, erase: func() {
			for _, id := range erased {
				archivetest.MustDo(a.Submissions.Erase(t.Context(), account.Keeper, id))
			}
		}}
		archivetest.MustDo(a.Transfer.Export(t.Context(), out, archivetest.Must(transfer.FindExportFormat(format)), submissiondb.Filter{}))
		return out.Bytes()
	}
	// The newer ones are as many as a table reads ahead, so the first is still unread.
	if rows, want := bytes.Count(start("jsonl", 64, 0, 1), []byte("\n")), 2*cases+64*10; rows != want {
		t.Errorf("the table has %d rows, want %d", rows, want)
	}
	// The first is half written by then, and the third not begun.
	bundle := start("bundle", 0, 1000, 1, 3)
	if done, err := archivetest.Import(t, archivetest.New(t), bundle); done.Added != 1 || err != nil || !strings.Contains(unzipped(bundle), "withdrawn") {
		t.Errorf("imported %+v, %v", done, err)
	}
}

func TestSalvageSkipsAndNamesWhatItCannotRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "archive.db")
	a := archivetest.Must(archive.Open(t.Context(), path, solvers.All(), archive.Options{}))
	const count = 100
	for seed := range count {
		archivetest.Must(a.Submissions.Submit(t.Context(), account.Keeper, submission.Upload{Problem: "floodit", Input: archivetest.ManyBoards(seed, 3), Note: strings.Repeat("n", 200)}))
	}
	archivetest.MustDo(a.Close())
	db, data := archivetest.Must(sql.Open("sqlite", path)), archivetest.Must(os.ReadFile(path))
	for table, path := range map[string]string{"submissions": "/000/", "cases": "/002/"} {
		var offset, size int
		archivetest.MustDo(db.QueryRow(`SELECT pgoffset, pgsize FROM dbstat WHERE name = ? AND path = ?`, table, path).Scan(&offset, &size))
		clear(data[offset : offset+size])
	}
	archivetest.MustDo(db.Close())
	archivetest.MustDo(os.WriteFile(path, data, 0o600))

	a = archivetest.Open(t, path)
	var (
		bundle bytes.Buffer
		lost   string
	)
	saved := archivetest.Must(a.Transfer.Salvage(t.Context(), &bundle, submissiondb.Filter{}, func(what string) { lost += what + "\n" }))
	leftOut := strings.Count(lost, "is left out")
	if leftOut == 0 || leftOut > 20 || saved != count-leftOut || !strings.Contains(lost, "import will judge it again") {
		t.Errorf("%d were saved, and it lost:\n%s", saved, lost)
	}
	fresh := archivetest.New(t)
	archivetest.Must(archivetest.Import(t, fresh, bundle.Bytes()))
	if n := archivetest.Verify(t, fresh); n.Submissions != saved || n.Cases != 3*saved {
		t.Errorf("the new archive holds %+v", n)
	}
}

func TestWorkKeepsItsOwnerWhereTheAccountIsTheSame(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "archive.db")
	a, other := archivetest.Open(t, path), archivetest.New(t)
	ana := account.ActorOf(archivetest.Must(a.Accounts.Add(ctx, account.Keeper, "Ana", "a password for a test", false)))
	archivetest.Must(other.Accounts.Add(ctx, account.Keeper, "Ana", "a password for a test", false))
	restored := archivetest.Open(t, archivetest.Must(archive.Backup(ctx, path, path+".backup", time.Now())))
	s := archivetest.Must(a.Submissions.Submit(ctx, ana, submission.Upload{Problem: "floodit", Input: archivetest.ManyBoards(1, 1)}))
	c := archivetest.Must(a.Submissions.Case(ctx, s.ID, 1, 0))
	archivetest.Must(a.Boards.SaveGame(ctx, ana, c.Board, "", c.Trace))

	for into, want := range map[*archive.Archive]int64{restored: ana.ID, other: 0} {
		archivetest.Must(archivetest.Import(t, into, archivetest.Export(t, a, "bundle")))
		c := archivetest.Must(into.Submissions.Case(ctx, 1, 1, 0))
		if game := archivetest.Must(into.Boards.BestGames(ctx, c.Board, 1))[0]; c.Submission.OwnerID != want || game.OwnerID != want {
			t.Errorf("the owners are %d and %d, want %d", c.Submission.OwnerID, game.OwnerID, want)
		}
	}
}
