package rules

import (
	"bytes"
	"strconv"
)

// Excerpt returns a part of an input that is too large to [Rules.Read], or nil if the
// input does not have the layout. Each count falls to most, and indices wrap round. The
// items that stay are the first, the last, or between them, as where goes from 0 to 1.
func (r *Rules) Excerpt(input []byte, most int, where float64) []byte {
	e := &excerpt{Rules: r, rest: input, most: most, where: where, values: make([]int64, len(r.Fields))}
	if !e.blocks(r.blocks, true) {
		return nil
	}
	return e.out
}

// An excerpt goes through an input once, and holds nothing of it but the result.
type excerpt struct {
	*Rules
	rest, line []byte // what is left of the input, and of the current line
	most       int
	where      float64
	values     []int64 // the latest of each field
	out        []byte
}

func (e *excerpt) blocks(blocks []block, keep bool) bool {
	return every(blocks, func(b block) bool {
		if b.body != nil {
			more := func() bool {
				line, _, _ := bytes.Cut(e.rest, []byte("\n"))
				return len(bytes.TrimLeft(e.rest, " \t\r\n")) > 0 && (!b.count.terminated || string(bytes.TrimSpace(line)) != b.count.terminator)
			}
			return e.repeat(b.count, more, keep, func(keep bool) bool {
				before := len(e.rest)
				return e.blocks(b.body, keep) && len(e.rest) < before
			})
		}
		e.line, e.rest, _ = bytes.Cut(e.rest, []byte("\n"))
		f, fields := e.forms[b.form], e.lineFields[b.form]
		ok := e.tokens(fields.head, keep)
		if f.tags != nil {
			tag, _, _ := bytes.Cut(bytes.TrimSpace(e.line), []byte(" "))
			ok = e.tokens(fields.tagged[string(tag)], keep)
		} else if ok && f.width > 0 {
			more := func() bool { return len(e.line) > 0 && (f.tail == 0 || bytes.ContainsRune(e.line, ' ')) }
			ok = e.repeat(f.count, more, keep, func(keep bool) bool { return e.tokens(fields.list, keep) }) && e.tokens(fields.tail, keep)
		}
		if keep {
			e.out = append(bytes.TrimSuffix(e.out, []byte(" ")), '\n')
		}
		return ok && len(bytes.TrimSpace(e.line)) == 0
	})
}

// repeat goes through the items of a repeat. If nothing counts them, more says when they end.
func (e *excerpt) repeat(n count, more func() bool, keep bool, item func(keep bool) bool) bool {
	first, kept, total := 0, e.most, n.offset
	if n.scale > 0 {
		total, first, kept = e.window(e.fieldOf(n.by), n.scale, n.offset)
	} else if n.fixed() {
		kept = total
	}
	for i := 0; n.free && more() || !n.free && i < total; i++ {
		if !item(keep && first <= i && i < first+kept) {
			return false
		}
	}
	return true
}

// window returns how many items a field counts, and which of them stay.
func (e *excerpt) window(f *Field, scale, offset int) (total, first, kept int) {
	n := int(min(max(e.values[f.id], 0), 1<<31))
	total, kept = max(scale*n+offset, 0), max(scale*min(n, e.most)+offset, 0)
	return total, int(e.where * float64(total-kept)), kept
}

func (e *excerpt) tokens(fields []*Field, keep bool) bool {
	return every(fields, func(f *Field) bool {
		word, rest, _ := bytes.Cut(bytes.TrimLeft(e.line, " \t"), []byte(" "))
		if word, e.line = bytes.TrimSpace(word), bytes.TrimLeft(rest, " \r"); !f.words && (keep || f.Counts) {
			e.values[f.id] = parseInt(string(word))
		}
		if keep {
			e.out = append(append(e.out, e.shorten(f, word)...), ' ')
		}
		return len(word) > 0
	})
}

func (e *excerpt) shorten(f *Field, word []byte) []byte {
	most, value := int64(e.most), e.values[f.id]
	switch {
	case f.Length != nil:
		if total, first, kept := e.window(f.Length, f.Scale, f.Extra); total == len(word) {
			return word[first:][:kept]
		}
	case f.words:
		return word[:min(len(word), e.most)]
	case f.Counts && !f.tag && value > most:
		return strconv.AppendInt(nil, most, 10)
	case f.Index != nil && f.Index.Counts && value >= most+f.Base:
		return strconv.AppendInt(nil, (value-f.Base)%most+f.Base, 10)
	}
	return word
}
