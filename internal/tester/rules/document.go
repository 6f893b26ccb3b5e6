package rules

import "slices"

// A Document is an input read with rules: each token has its field, and each
// repeat its items.
type Document struct {
	*Text
	Rules  *Rules
	Places []Place // for each token
	Runs   []*Run

	byField [][]int // the tokens of each field, in order
}

// A Place says where a token stands in the layout.
type Place struct {
	Field *Field
	Run   *Run // the innermost one around it, if any
	Item  int
}

// A Run is one repeat as it occurs in a document.
type Run struct {
	OfLines bool    // or else of tokens
	Starts  []int32 // the first line or token of each item, and the end of the last
	Fixed   bool    // it always has this many items
	// It has Scale × the token Count + Offset items, unless Count is None.
	Count, Scale, Offset int
}

// None stands for a missing token, item or vertex.
const None = -1

// Read returns an input's structure, or nil if it does not have the layout.
func (r *Rules) Read(input []byte) *Document { return r.read(split(string(input))) }

func (r *Rules) read(t *Text) *Document {
	d := &Document{Text: t, Rules: r, Places: make([]Place, len(t.Tokens)), byField: make([][]int, len(r.Fields))}
	if c := (cursor{Text: t}); !c.walk(r.blocks, d) || !t.EndsAt(c.line) {
		return nil
	}
	return d
}

func (d *Document) visitLine(c *cursor, id int) bool {
	f, fields := d.Rules.forms[id], d.Rules.lineFields[id]
	first, length := int(c.Lines[c.line].First), c.length()
	if f.tags != nil {
		if length == 0 || f.tags[c.wordAt(0)] != length {
			return false
		}
		d.assign(first, fields.tagged[c.wordAt(0)])
		return true
	}
	if length < f.head+f.tail {
		return false
	}
	d.assign(first, fields.head)
	if f.width == 0 {
		return length == f.head
	}
	listed := length - f.head - f.tail
	items := listed / f.width
	if !f.count.free {
		if n, ok := c.resolve(f.count); !ok || n != items {
			return false
		}
	}
	if items*f.width != listed {
		return false
	}
	starts := make([]int32, items+1)
	for i := range starts {
		starts[i] = int32(first + f.head + i*f.width)
	}
	for _, start := range starts[:items] {
		d.assign(int(start), fields.list)
	}
	d.assign(int(starts[items]), fields.tail)
	d.addRun(c, &Run{Starts: starts}, f.count)
	return true
}

func (d *Document) visitRepeat(c *cursor, b block, starts []int32) {
	d.addRun(c, &Run{OfLines: true, Starts: starts}, b.count)
}

// assign gives the fields to the tokens from first on.
func (d *Document) assign(first int, fields []*Field) {
	for i, f := range fields {
		d.Places[first+i].Field = f
		d.byField[f.id] = append(d.byField[f.id], first+i)
	}
}

// addRun records a run. Inner runs end first, so a token keeps the first run
// that it is given.
func (d *Document) addRun(c *cursor, r *Run, n count) {
	r.Count, r.Scale, r.Fixed = None, 1, n.fixed()
	if n.scale > 0 {
		r.Count, r.Scale, r.Offset = c.tokenOf(n.by), n.scale, n.offset
	}
	d.Runs = append(d.Runs, r)
	for item := range r.Items() {
		for from, to := d.TokensOf(r, item); from < to; from++ {
			if p := &d.Places[from]; p.Run == nil {
				p.Run, p.Item = r, item
			}
		}
	}
}

// Items returns the number of items in a run.
func (r *Run) Items() int { return len(r.Starts) - 1 }

// TokensOf returns the range of tokens in an item.
func (d *Document) TokensOf(r *Run, item int) (from, to int) {
	from, to = int(r.Starts[item]), int(r.Starts[item+1])
	if r.OfLines {
		last := d.Lines[to-1]
		return int(d.Lines[from].First), int(last.First + last.N)
	}
	return from, to
}

// LookUp returns the token of a field that applies to token i: the one in the same row
// of a table, or else the latest before it. It returns None if there is none.
func (d *Document) LookUp(f *Field, i int) int {
	tokens, own := d.byField[f.id], d.Places[i].Field
	if f.Repeats == own.Repeats {
		if row, _ := slices.BinarySearch(d.byField[own.id], i); row < len(tokens) {
			return tokens[row]
		}
	} else if at, _ := slices.BinarySearch(tokens, i); at > 0 {
		return tokens[at-1]
	}
	return None
}

// IsNumber reports whether token i is a whole number, and not a word that
// happens to be made of digits.
func (d *Document) IsNumber(i int) bool { return d.Tokens[i].isInt() && !d.Places[i].Field.words }

// IsWord reports whether token i is no kind of number.
func (d *Document) IsWord(i int) bool {
	_, _, isDecimal := ParseDecimal(d.Word(i))
	return d.Places[i].Field.words || !isDecimal && !d.IsNumber(i)
}

// Target returns the item, counted from 0, that an index token names among
// size items, or None.
func (d *Document) Target(i, size int) int {
	if item := d.Tokens[i].Value - d.Places[i].Field.Base; d.IsNumber(i) && 0 <= item && item < int64(size) {
		return int(item)
	}
	return None
}

// columns returns the tokens of a field, with a slice for each run.
func (d *Document) columns(f *Field) [][]int {
	var all [][]int
	for tokens := d.byField[f.id]; len(tokens) > 0; {
		n := 1
		for n < len(tokens) && d.Places[tokens[n]].Run == d.Places[tokens[0]].Run {
			n++
		}
		all, tokens = append(all, tokens[:n]), tokens[n:]
	}
	return all
}

// columnUpTo returns token i, after those of its field that come before it in its run.
func (d *Document) columnUpTo(i int) []int {
	tokens := d.byField[d.Places[i].Field.id]
	last, _ := slices.BinarySearch(tokens, i)
	first := last
	for first > 0 && d.Places[tokens[first-1]].Run == d.Places[i].Run {
		first--
	}
	return tokens[first : last+1]
}
