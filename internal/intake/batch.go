package intake

import (
	"errors"
	"fmt"
	"iter"
	"path"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// An Upload is one file as it was sent.
type Upload struct {
	Name string
	Data []byte
}

// A File is one input of a batch, or something that was passed over.
type File struct {
	Name   string // with its folders, separated by slashes
	Data   []byte
	Answer []byte // x.out or x.ans beside x.in; nil if there is none

	Skipped  string // why the file is no input; empty if it is one
	TooLarge bool   // the reason is a limit on size or entries

	// Number counts the files from 1, up to Total. Total grows as archives open.
	Number, Total int
}

// Unpack yields the files in some uploads, with archives and .gz files opened.
// The limits on unpacked bytes and entries apply to all of them together.
func Unpack(uploads ...Upload) iter.Seq[File] {
	return func(yield func(File) bool) {
		left := newAllowance()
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
	name   string
	load   func() ([]byte, error)
	answer *entry
	left   *allowance // nil for a file on disk, which has one of its own
	depth  int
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
		file, inner := e.open(alone && e.depth == 0)
		if len(inner) > 0 {
			slices.Reverse(inner)
			stack = append(stack, inner...)
			continue
		}
		file.Number, file.Total = number, number+len(stack)
		if !yield(file) {
			return
		}
		number++
	}
}

// open returns the file that an entry is, or the entries that it holds. These
// start with the archive's name, unless it is all that the batch has.
func (e entry) open(alone bool) (File, []entry) {
	if e.left == nil {
		e.left = newAllowance()
	}
	data, err := e.load()
	if err == nil && IsArchive(e.name, data) {
		var inner []entry
		if inner, err = e.list(data, alone); err == nil {
			return File{}, pair(inner)
		}
	}

	file := File{Name: e.name}
	if err == nil {
		if isGzip(data) {
			file.Name = withoutGz(e.name)
		}
		file.Data, err = content(data, e.left)
	}
	if err == nil && e.answer != nil {
		if data, err = e.answer.load(); err == nil {
			data, err = content(data, e.left)
		}
		if file.Answer = append([]byte{}, data...); err != nil {
			err = fmt.Errorf("its answer %s: %w", path.Base(e.answer.name), err)
		}
	}
	if err != nil {
		return File{Name: e.name, Skipped: err.Error(), TooLarge: errors.Is(err, ErrTooLarge) || errors.Is(err, errTooManyEntries)}, nil
	}
	return file, nil
}

func content(data []byte, left *allowance) ([]byte, error) {
	switch {
	case len(data) > puzzle.MaxBytes:
		return nil, ErrTooLarge
	case isGzip(data):
		data, err := gunzip(data, left)
		return data, damaged(err)
	}
	return data, nil
}

// pair marks the clutter among the entries of one folder tree or archive, and
// joins each answer to its input. Of two answers x.out wins, being the usual
// name for a program's own output.
func pair(entries []entry) []entry {
	inputs := map[string]int{}
	for i, e := range entries {
		if isClutter(e.name) {
			entries[i] = skipped(e.name, "a system file, not an input")
		} else if stem, ext := splitName(e.name); ext == ".in" {
			inputs[stem] = i
		}
	}
	paired := make([]bool, len(entries))
	for _, kind := range []string{".out", ".ans"} {
		for i, e := range entries {
			stem, ext := splitName(e.name)
			if ext != kind || isClutter(e.name) || len(entries) == 1 {
				continue
			}
			switch input, ok := inputs[stem]; {
			case !ok:
				entries[i] = skipped(e.name, "an answer with no "+path.Base(stem)+".in beside it")
			case entries[input].answer != nil:
				entries[i] = skipped(e.name, path.Base(entries[input].answer.name)+" is the answer that was taken")
			default:
				entries[input].answer, paired[i] = &e, true
			}
		}
	}
	var kept []entry
	for i, e := range entries {
		if !paired[i] {
			kept = append(kept, e)
		}
	}
	return kept
}
