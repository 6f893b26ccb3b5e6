package unpack

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
)

// An index finds the input of an output among some entries.
type index struct {
	entries []entry
	byRest  map[string][]pairing // by the rest in lower case
	byName  map[string]int       // by the name in lower case
}

// inputOf returns the entry that out is the output of. It prefers the path that differs
// in the fewest words, which keeps Sol/1.out from In/1.in, and then the same letter case.
func (x index) inputOf(out pairing) (input int, ok bool) {
	name := strings.ToLower(pairedName(x.entries[out.index].name))
	// Among problems named by letter, I and O are two of them.
	if i := slices.Index(out.words, "o"); i >= 0 {
		if _, lettered := x.byName[out.withWord(i, "h")]; lettered {
			out.words = slices.Replace(slices.Clone(out.words), i, i+1, "")
		}
	}
	var nearest int
	for _, in := range x.byRest[strings.ToLower(out.rest)] {
		if len(in.words) != len(out.words) {
			continue
		}
		distance := 2 * out.differences(in)
		if distance > 0 && in.rest != out.rest {
			distance++
		}
		if distance > 0 && (!ok || distance < nearest) {
			input, ok, nearest = in.index, true, distance
		}
	}
	if ext := path.Ext(name); !ok && ext != "" && slices.Contains(outWords, ext[1:]) {
		input, ok = x.byName[strings.TrimSuffix(name, ext)]
	}
	return input, ok
}

// pair marks the system files among the entries of one folder tree or archive, and
// joins each output to its input.
func pair(entries []entry) []entry {
	x := index{entries, map[string][]pairing{}, map[string]int{}}
	var outputs []pairing
	for i, e := range entries {
		if isSystemFile(e.name) {
			entries[i] = skipped(e.name, "a system file, not an input")
			continue
		}
		if withoutArchiveExtension(e.name) != e.name || len(e.name) > maxPairedName || len(entries) == 1 {
			continue
		}
		p := pairingOf(i, pairedName(e.name))
		key := strings.ToLower(p.rest)
		if x.byName[strings.ToLower(pairedName(e.name))] = i; len(x.byRest[key]) < maxAlike {
			x.byRest[key] = append(x.byRest[key], p)
		}
		if p.rank() >= 0 {
			outputs = append(outputs, p)
		}
	}
	slices.SortStableFunc(outputs, func(a, b pairing) int { return a.rank() - b.rank() })

	for _, out := range outputs {
		e := entries[out.index]
		stem, ext := splitName(e.name)
		switch input, ok := x.inputOf(out); {
		case e.outputs != nil: // it is the input of another
		case ok && entries[input].load != nil:
			entries[input].outputs, entries[out.index] = append(entries[input].outputs, e), entry{name: e.name} // removed below
		case ext == ".out" || ext == ".ans":
			entries[out.index].stray = "an answer with no " + path.Base(stem) + ".in beside it"
		}
	}
	return slices.DeleteFunc(entries, func(e entry) bool { return e.load == nil })
}

// takeOutput gives a file the first of the outputs that e's name pairs it with, and
// returns the others. Only the content tells a compiler's a.out from an output.
func (e entry) takeOutput(file *File) (passed []entry, err error) {
	for _, out := range e.outputs {
		reason := path.Base(file.AnswerName) + " is the answer that was taken"
		if file.Answer != nil && IsNamedAsKey(out.name) && !IsNamedAsKey(file.AnswerName) {
			file.HasKey, passed = true, append(passed, skipped(out.name, reason))
			continue
		}
		data, err := out.load()
		if err == nil {
			data, err = content(data, e.left)
		}
		switch {
		case IsProgram(data):
			reason = "a compiled program, not an output"
		case file.Answer == nil && err != nil:
			return passed, fmt.Errorf("its answer %s: %w", path.Base(out.name), err)
		case file.Answer == nil:
			file.Answer, file.AnswerName = append([]byte{}, data...), out.name
			continue
		case !bytes.Equal(data, file.Answer):
			file.Rivals, reason = append(file.Rivals, out.name), "a second answer to "+path.Base(e.name)
		}
		passed = append(passed, skipped(out.name, reason))
	}
	return passed, nil
}

// These keep pairing quick in an archive that was made to slow it.
const (
	maxPairedName = 1024 // bytes
	maxAlike      = 64   // paths that differ only in their words
)
