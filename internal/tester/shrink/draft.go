package shrink

import (
	"strconv"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// A document is an input with its structure.
type document struct{ *rules.Document }

// A draft is a document with changes. The document itself is shared between
// goroutines, and is never changed.
type draft struct {
	*document
	replaced    []string // the new text of each token, if it has one
	tokenIsGone []bool
	lineIsGone  []bool
}

func (d *document) draft() *draft {
	return &draft{d, make([]string, len(d.Tokens)), make([]bool, len(d.Tokens)), make([]bool, len(d.Lines))}
}

// edit returns the edit that makes a change to a draft of the document.
func (d *document) edit(change func(*draft)) Edit {
	return func() []byte {
		draft := d.draft()
		change(draft)
		return draft.bytes()
	}
}

// current returns the text that token i has in the draft.
func (d *draft) current(i int) string {
	if d.replaced[i] != "" {
		return d.replaced[i]
	}
	return d.Word(i)
}

// set replaces a token. An empty word removes it.
func (d *draft) set(i int, word string) {
	d.replaced[i] = word
	d.tokenIsGone[i] = d.tokenIsGone[i] || word == ""
}

func (d *draft) setNumber(i int, value int64) { d.set(i, strconv.FormatInt(value, 10)) }

// cut removes the items of a run for which gone is true.
func (d *draft) cut(r *rules.Run, gone func(item int) bool) {
	marks := d.tokenIsGone
	if r.OfLines {
		marks = d.lineIsGone
	}
	for item := range r.Items() {
		if gone(item) {
			for i := r.Starts[item]; i < r.Starts[item+1]; i++ {
				marks[i] = true
			}
		}
	}
}

// cutWord removes the characters of a token for which gone is true.
func (d *draft) cutWord(token int, gone func(at int) bool) {
	var kept []rune
	for i, c := range []rune(d.current(token)) {
		if !gone(i) {
			kept = append(kept, c)
		}
	}
	d.set(token, string(kept))
}

func (d *draft) bytes() []byte {
	out := make([]byte, 0, len(d.Source))
	for n, l := range d.Lines {
		if d.lineIsGone[n] {
			continue
		}
		rest, empty := l.Start, true
		for i := int(l.First); i < int(l.First+l.N); i++ {
			gap := d.Source[rest:d.Tokens[i].Start]
			if rest = d.Tokens[i].End; d.tokenIsGone[i] {
				continue
			}
			if empty { // the first token that is left gets the line's indentation
				gap, empty = d.Source[l.Start:d.Tokens[l.First].Start], false
			}
			out = append(append(out, gap...), d.current(i)...)
		}
		out = append(out, d.Source[rest:l.End]...)
	}
	return out
}
