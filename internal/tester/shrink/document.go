package shrink

import "slices"

// A document is a text read with a shape: each token has its field, and each
// repeat its items.
type document struct {
	*text
	shape   *Shape
	places  []place // for each token
	byField [][]int // the tokens of each field, in order
	runs    []*run
}

// A place says where a token stands in the layout.
type place struct {
	field *field
	run   *run // the innermost one around it, if any
	item  int
}

// A run is one repeat as it occurs in a document.
type run struct {
	unit   unit
	starts []int32 // the first line or token of each item, and the end of the last
	count  int     // the token that counts the items, or none
	offset int     // the number of items, less the count

	// A run of characters has no starts. It is one token, with this many
	// characters in each item.
	token, scale int
}

type unit int

const (
	ofLines unit = iota
	ofTokens
	ofCharacters
)

// none stands for a missing token, item or vertex.
const none = -1

// parse returns nil if the text does not have the shape's layout.
func (s *Shape) parse(t *text) *document {
	d := &document{text: t, shape: s, places: make([]place, len(t.tokens)), byField: make([][]int, len(s.fields))}
	if c := (cursor{text: t}); !c.walk(s.blocks, d) || !t.endsAt(c.line) {
		return nil
	}
	return d
}

func (d *document) visitLine(c *cursor, id int) bool {
	f, fields := d.shape.forms[id], d.shape.lineFields[id]
	first, length := int(c.lines[c.line].first), c.length()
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
	items := length - f.head - f.tail
	if !f.count.free {
		n, ok := c.resolve(f.count)
		if !ok || n*f.width != items {
			return false
		}
		items = n
	}
	starts := make([]int32, items+1)
	for i := range starts {
		starts[i] = int32(first + f.head + i*f.width)
	}
	for _, start := range starts[:items] {
		d.assign(int(start), fields.list)
	}
	d.assign(int(starts[items]), fields.tail)
	d.addRun(c, ofTokens, f.count, starts)
	return true
}

func (d *document) visitRepeat(c *cursor, b block, starts []int32) {
	d.addRun(c, ofLines, b.count, starts)
}

// assign gives the fields to the tokens from first on.
func (d *document) assign(first int, fields []*field) {
	for i, f := range fields {
		d.places[first+i].field = f
		d.byField[f.id] = append(d.byField[f.id], first+i)
	}
}

// addRun records a run. Inner runs end first, so a token keeps the first run
// that it is given.
func (d *document) addRun(c *cursor, u unit, n count, starts []int32) {
	r := &run{unit: u, starts: starts, count: none, offset: n.offset}
	if !n.free {
		r.count = c.tokenOf(n.by)
	}
	d.runs = append(d.runs, r)
	for item := range r.items() {
		for from, to := d.tokensOf(r, item); from < to; from++ {
			if p := &d.places[from]; p.run == nil {
				p.run, p.item = r, item
			}
		}
	}
}

// items returns the number of items in a run of lines or tokens.
func (r *run) items() int { return len(r.starts) - 1 }

// tokensOf returns the range of tokens in an item.
func (d *document) tokensOf(r *run, item int) (from, to int) {
	from, to = int(r.starts[item]), int(r.starts[item+1])
	if r.unit == ofLines {
		last := d.lines[to-1]
		return int(d.lines[from].first), int(last.first + last.n)
	}
	return from, to
}

// lookUp returns the token of an earlier field that applies to token i: the
// latest one before it.
func (d *document) lookUp(f *field, i int) int {
	tokens := d.byField[f.id]
	at, _ := slices.BinarySearch(tokens, i)
	return tokens[at-1]
}

// valueOf returns the value of an earlier field that applies to token i.
func (d *document) valueOf(f *field, i int) int64 { return d.tokens[d.lookUp(f, i)].value }

// isNumber reports whether token i is a whole number, and not a word that
// happens to be made of digits.
func (d *document) isNumber(i int) bool { return d.tokens[i].isInt && !d.places[i].field.digitWords }

// isWord reports whether token i is no kind of number.
func (d *document) isWord(i int) bool {
	_, _, isDecimal := parseDecimal(d.word(i))
	return !isDecimal && !d.isNumber(i)
}

// columns returns the tokens of a field, with a slice for each run.
func (d *document) columns(f *field) [][]int {
	var all [][]int
	for tokens := d.byField[f.id]; len(tokens) > 0; {
		n := 1
		for n < len(tokens) && d.places[tokens[n]].run == d.places[tokens[0]].run {
			n++
		}
		all, tokens = append(all, tokens[:n]), tokens[n:]
	}
	return all
}
