// Package archivetest gives the tests of a use case a whole archive, in a real file.
package archivetest

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/transfer"
	"github.com/contestarchive/contest-archive/internal/transfer/bundle"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// New returns an empty archive that lasts as long as the test.
func New(t testing.TB) *archive.Archive { return Open(t, filepath.Join(t.TempDir(), "archive.db")) }

// Open opens the archive in a file, for as long as the test lasts.
func Open(t testing.TB, path string) *archive.Archive {
	a := Must(archive.Open(t.Context(), path, solvers.All(), archive.Options{}))
	t.Cleanup(func() { MustDo(a.Close()) })
	return a
}

// Must turns a failure into a panic, which keeps the setup of a test readable.
func Must[T any](value T, err error) T {
	MustDo(err)
	return value
}

// MustDo is [Must] for a step that returns no value.
func MustDo(err error) {
	if err != nil {
		panic(err)
	}
}

// Verify fails the test for each fault in an archive's submissions and runs.
func Verify(t testing.TB, a *archive.Archive) submissiondb.Census {
	fault := func(fault string) { t.Error(fault) }
	Must(a.Runs.Verify(t.Context(), fault))
	return Must(a.Verify(t.Context(), fault, func(int, int) {}))
}

// Export returns all of an archive in the format with a name.
func Export(t testing.TB, a *archive.Archive, format string) []byte {
	var out bytes.Buffer
	MustDo(a.Transfer.Export(t.Context(), &out, Must(transfer.FindExportFormat(format)), submissiondb.Filter{}))
	return out.Bytes()
}

// Import imports a bundle, and returns what that did.
func Import(t testing.TB, a *archive.Archive, file []byte) (done transfer.Imported, err error) {
	b, err := bundle.Open(bytes.NewReader(file))
	if err == nil {
		defer b.Close()
		err = a.Transfer.Import(t.Context(), b, func(sofar transfer.Imported) { done = sofar })
	}
	return done, err
}

// ManyBoards returns an input of boards that no other seed has.
func ManyBoards(seed, count int) []byte {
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
