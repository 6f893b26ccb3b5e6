// Package unpack turns uploads, folders and archives into single files, each with
// the output that belongs to it, within limits on size, entries and depth. [Files]
// opens uploads, [Walk] paths on disk, and [Content] one .gz file.
package unpack

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// An Upload is one file as it was sent.
type Upload struct {
	Name string
	Data []byte
}

// A File is one input of a batch, or something that was passed over.
type File struct {
	Name string // with its folders, separated by slashes
	Data []byte
	Note string // on how its name was read; usually empty

	Answer     []byte // the output that its name pairs it with; nil if there is none
	AnswerName string
	Rivals     []string // other outputs, which differ and have as good a claim
	HasKey     bool     // an answer key was passed over in favour of Answer

	Skipped  string // why the file is no input; empty if it is one. Only a stray output then has Data.
	TooLarge bool   // the reason is a limit on size or entries

	// Number counts the files from 1, up to Total. Total grows as archives open.
	Number, Total int
}

// Files yields the files in some uploads, with archives and .gz files opened.
// The limits on unpacked bytes and entries apply to all of them together.
func Files(uploads ...Upload) iter.Seq[File] {
	return func(yield func(File) bool) {
		left := newLimits()
		entries := make([]entry, len(uploads))
		for i, upload := range uploads {
			entries[i] = entry{name: cleanName(upload.Name), left: left, load: loaded(upload.Data, nil)}
		}
		unpack(entries, yield)
	}
}

// maxDepth is how many archives may lie one inside another.
const maxDepth = 3

// An entry is a file of a batch that has not been opened yet.
type entry struct {
	name    string
	load    func() ([]byte, error)
	outputs []entry // that its name pairs it with, the likeliest first
	stray   string  // why it is no input, if it is an output that has none
	note    string
	left    *limits // nil for a file on disk, which has limits of its own
	depth   int
}

func loaded(data []byte, err error) func() ([]byte, error) {
	return func() ([]byte, error) { return data, err }
}

func skipped(name, reason string) entry {
	return entry{name: name, load: loaded(nil, errors.New(reason))}
}

func unpack(entries []entry, yield func(File) bool) {
	alone := len(entries) == 1
	stack := pair(entries)
	slices.Reverse(stack)
	for number := 1; len(stack) > 0; {
		e := stack[len(stack)-1]
		stack = slices.Delete(stack, len(stack)-1, len(stack))
		file, next := e.open(alone && e.depth == 0)
		slices.Reverse(next)
		if stack = append(stack, next...); file == nil {
			continue
		}
		file.Number, file.Total = number, number+len(stack)
		if !yield(*file) {
			return
		}
		number++
	}
}

// open returns the file that an entry is, and the outputs that it passed over. For
// an archive it returns only the entries that it holds. These start with the
// archive's name, unless it is all that the batch has.
func (e entry) open(alone bool) (file *File, next []entry) {
	if e.left == nil {
		e.left = newLimits()
	}
	data, err := e.load()
	if err == nil && IsArchive(e.name, data) {
		if next, err = e.list(data, alone); err == nil {
			return nil, pair(next)
		}
	}

	file = &File{Name: e.name, Note: e.note, Skipped: e.stray}
	if err == nil {
		if IsGzip(data) {
			file.Name = withoutGz(e.name)
		}
		file.Data, err = content(data, e.left)
	}
	if err == nil {
		next, err = e.takeOutput(file)
	}
	if err != nil {
		file = &File{Name: e.name, Skipped: cmp.Or(e.stray, err.Error()), TooLarge: e.stray == "" && errs.KindOf(err) == errs.TooLarge}
	}
	return file, next
}

// Content returns what a .gz file holds, and any other file as it is.
func Content(data []byte) ([]byte, error) { return content(data, newLimits()) }

// content inflates twice, first only to count, so that a file past the limit
// takes no memory and any other takes just its size.
func content(data []byte, left *limits) ([]byte, error) {
	if len(data) > puzzle.MaxBytes {
		return nil, ErrTooLarge
	} else if !IsGzip(data) {
		return data, nil
	}
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(err)
	}
	size, err := io.Copy(io.Discard, io.LimitReader(left.meter(r), left.bytes+1))
	if err = cmp.Or(err, r.Reset(bytes.NewReader(data))); err != nil {
		return nil, damaged(err)
	}
	data, err = left.read(r, size)
	return data, damaged(err)
}
