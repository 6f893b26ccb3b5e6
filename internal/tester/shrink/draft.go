package shrink

import "strconv"

// A draft is a document with changes. The document itself is shared between
// goroutines, and is never changed.
type draft struct {
	*document
	replaced    []string // the new text of each token, if it has one
	tokenIsGone []bool
	lineIsGone  []bool
}

func (d *document) draft() *draft {
	return &draft{d, make([]string, len(d.tokens)), make([]bool, len(d.tokens)), make([]bool, len(d.lines))}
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
	return d.word(i)
}

// set replaces a token. An empty word removes it.
func (d *draft) set(i int, word string) {
	d.replaced[i] = word
	d.tokenIsGone[i] = d.tokenIsGone[i] || word == ""
}

func (d *draft) setNumber(i int, value int64) { d.set(i, strconv.FormatInt(value, 10)) }

// cut removes the items of a run for which gone is true.
func (d *draft) cut(r *run, gone func(item int) bool) {
	if r.unit == ofCharacters {
		var kept []rune
		for i, c := range []rune(d.current(r.token)) {
			if !gone(i) {
				kept = append(kept, c)
			}
		}
		d.set(r.token, string(kept))
		return
	}
	marks := d.tokenIsGone
	if r.unit == ofLines {
		marks = d.lineIsGone
	}
	for item := range r.items() {
		if gone(item) {
			for i := r.starts[item]; i < r.starts[item+1]; i++ {
				marks[i] = true
			}
		}
	}
}

func (d *draft) bytes() []byte {
	out := []byte{}
	for n, l := range d.lines {
		if d.lineIsGone[n] {
			continue
		}
		rest, empty := l.start, true
		for i := int(l.first); i < int(l.first+l.n); i++ {
			gap := d.source[rest:d.tokens[i].start]
			if rest = d.tokens[i].end; d.tokenIsGone[i] {
				continue
			}
			if empty { // the first token that is left gets the line's indentation
				gap, empty = d.source[l.start:d.tokens[l.first].start], false
			}
			out = append(append(out, gap...), d.current(i)...)
		}
		out = append(out, d.source[rest:l.end]...)
	}
	return out
}
