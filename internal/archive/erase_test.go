package archive

import (
	"bytes"
	"encoding/hex"
	"os"
	"path/filepath"
	"testing"

	"github.com/contestarchive/contest-archive/solvers"
)

func TestErasedWordsLeaveTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "archive.db")
	a := must(Open(t.Context(), path, solvers.All(), Options{}))
	const name, rows = "quillon", "135\n246\n531"
	must(a.Submit(t.Context(), Keeper, Upload{Input: []byte("1\n1\n1\n"), Problem: "floodit"}))
	s := must(a.Submit(t.Context(), Keeper, Upload{Input: []byte("1\n3\n" + rows), Submitter: name, Note: name, Tags: []string{name}}))
	if err := a.Erase(t.Context(), Keeper, s.ID); err != nil {
		t.Fatal(err)
	}
	if err := a.Close(); err != nil {
		t.Fatal(err)
	}
	for _, word := range []string{name, hex.EncodeToString([]byte(name[1:])), rows} {
		if bytes.Contains(must(os.ReadFile(path)), []byte(word)) {
			t.Errorf("the file still holds %q", word)
		}
	}
}
