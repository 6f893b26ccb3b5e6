package submissiondb

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"
	"testing/iotest"
)

func TestFilesOfEverySizeComeBack(t *testing.T) {
	db := openNew(t)
	for _, size := range []int{0, 1, chunkSize - 1, chunkSize, chunkSize + 1, 3 * chunkSize} {
		e := entryNamed("file")
		e.Input = make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{}).Read(e.Input)
		file, err := db.File(t.Context(), mustAdd(t, db, e).InputID)
		check(t, err)
		check(t, iotest.TestReader(file, e.Input))
	}
	whole(t, db)
}

func TestFileErasedWhileReadIsAnError(t *testing.T) {
	db := openNew(t)
	e := entryNamed("file")
	e.Input = bytes.Repeat([]byte("x"), chunkSize+1)
	s := mustAdd(t, db, e)
	file, err := db.File(t.Context(), s.InputID)
	check(t, err)
	_, err = io.CopyN(io.Discard, file, 10)
	check(t, errors.Join(err, db.Erase(t.Context(), s.ID)))
	mustAdd(t, db, entryNamed("next")) // must not take the file's id
	_, err = io.ReadAll(file)
	equal(t, "cut short", errors.Is(err, io.ErrUnexpectedEOF), true)
}

func TestAnImportedSubmissionIsAddedOnce(t *testing.T) {
	here, there := openNew(t), openNew(t)
	e := entryNamed("travels")
	s := mustAdd(t, there, e)
	var err error
	e.UID, err = there.UID(t.Context(), s.ID)
	check(t, err)
	e.CreatedAt = s.CreatedAt
	for _, want := range []bool{true, false} {
		imported, added, err := here.Add(t.Context(), e)
		check(t, err)
		equal(t, "the import", []any{imported, added}, []any{s, want})
	}
}

func TestLongSearchesWork(t *testing.T) {
	db := openNew(t)
	var name []rune
	for i := range rune(1000) {
		name = append(name, '一'+i)
	}
	s := mustAdd(t, db, entryNamed(string(name)))
	equal(t, "the list", listIDs(t, db, Filter{Text: s.Name, Problem: s.Problem, Visibility: ShownAndHidden}, 10), []int64{s.ID})
}
