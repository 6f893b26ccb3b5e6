package rules

// maxForms is the most kinds of line that a layout can have.
const maxForms = 16

// A layout is the grammar of an input: which lines follow each other, and
// which tokens each of them holds.
type layout struct {
	blocks []block
	forms  []form // one for each block that is a line, in order
}

// A block is one line, or a body of blocks that repeats.
type block struct {
	form  int // of a line
	body  []block
	count count // of the body's repeats
}

// A count says how often something repeats.
type count struct {
	// It is scale × by + offset, as in "n-1 lines". With no scale it is fixed.
	by            variable
	scale, offset int

	// A free count has no variable. Tokens then repeat to the end of the line,
	// and lines to the end of the input or, if terminated, to the terminator.
	free       bool
	terminated bool
	terminator string
}

func (n count) fixed() bool { return !n.free && n.scale == 0 }

// A variable is a number in the head of the latest line of some form.
type variable struct{ form, position int }

// A form describes the tokens of a line: a head of single tokens, then perhaps
// a list, then perhaps a token that ends the list.
type form struct {
	head  int
	width int // tokens in each item of the list; 0 if there is no list
	count count
	tail  int

	// tags, if set, gives the length of the line for each first token, as in
	// the queries "add 1 5" and "print".
	tags map[string]int
}

// plainLayout reads any input: lines of tokens.
func plainLayout() layout {
	return layout{
		blocks: []block{{body: []block{{}}, count: count{free: true}}},
		forms:  []form{{width: 1, count: count{free: true}}},
	}
}

// allCounted reports whether every repeat and every list has a count.
func (l layout) allCounted() bool {
	return allCounted(l.blocks) && every(l.forms, func(f form) bool { return !f.count.free })
}

func allCounted(blocks []block) bool {
	return every(blocks, func(b block) bool { return !b.count.free && allCounted(b.body) })
}

// A cursor is a place in a text, with what is needed to look up variables.
type cursor struct {
	*Text
	line   int
	latest [maxForms]int32 // the last line read of each form
}

// resolve returns the number of repeats that a count asks for, unless it is free.
func (c *cursor) resolve(n count) (int, bool) {
	if n.fixed() {
		return n.offset, true
	}
	value, ok := c.countAt(int(c.latest[n.by.form]), n.by.position)
	value = n.scale*value + n.offset
	return value, ok && value >= 0
}

// tokenOf returns the token that holds a variable.
func (c *cursor) tokenOf(v variable) int { return int(c.Lines[c.latest[v.form]].First) + v.position }

// A visitor is told of the lines and repeats that a cursor passes.
type visitor interface {
	// visitLine is called with the cursor at the line. False stops the walk.
	visitLine(c *cursor, form int) bool
	// visitRepeat is called after a repeat, with the line at which each item
	// starts, and the line after the last.
	visitRepeat(c *cursor, b block, starts []int32)
}

// walk moves the cursor over the blocks, and reports whether the text has the
// lines that they ask for.
func (c *cursor) walk(blocks []block, v visitor) bool {
	for _, b := range blocks {
		if b.body != nil {
			if !c.repeat(b, v) {
				return false
			}
			continue
		}
		if c.line == len(c.Lines) {
			return false
		}
		c.latest[b.form] = int32(c.line)
		if !v.visitLine(c, b.form) {
			return false
		}
		c.line++
	}
	return true
}

func (c *cursor) repeat(b block, v visitor) bool {
	starts := []int32{int32(c.line)}
	more := func() bool {
		return !c.EndsAt(c.line) && (!b.count.terminated || c.content(c.line) != b.count.terminator)
	}
	if !b.count.free {
		n, ok := c.resolve(b.count)
		if !ok || n > len(c.Lines)-c.line {
			return false
		}
		more = func() bool { return len(starts) <= n }
	}
	for more() {
		if before := c.line; !c.walk(b.body, v) || c.line == before {
			return false
		}
		starts = append(starts, int32(c.line))
	}
	v.visitRepeat(c, b, starts)
	return true
}
