package submission_test

import (
	"bytes"
	"encoding/hex"
	"os"
	"path/filepath"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/archive/archivetest"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers"
)

func TestErasedWordsLeaveTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "archive.db")
	a := archivetest.Must(archive.Open(t.Context(), path, solvers.All(), archive.Options{}))
	defer a.Close()
	const name, rows = "quillon", "135\n246\n531"
	archivetest.Must(a.Submissions.Submit(t.Context(), account.Keeper, submission.Upload{Input: []byte("1\n1\n1\n"), Problem: "floodit"}))
	s := archivetest.Must(a.Submissions.Submit(t.Context(), account.Keeper, submission.Upload{Input: []byte("1\n3\n" + rows), Submitter: name, Note: name, Tags: []string{name}}))
	if err := a.Submissions.Erase(t.Context(), account.Keeper, s.ID); err != nil {
		t.Fatal(err)
	}
	// The archive stays open, as a server's does. The writer is done with the
	// erasure once it takes another write.
	if err := a.Submissions.SetTags(t.Context(), account.Keeper, 1, nil); err != nil {
		t.Fatal(err)
	}
	for _, word := range []string{name, hex.EncodeToString([]byte(name[1:])), rows} {
		if bytes.Contains(archivetest.Must(os.ReadFile(path)), []byte(word)) {
			t.Errorf("the file still holds %q", word)
		}
	}
}
