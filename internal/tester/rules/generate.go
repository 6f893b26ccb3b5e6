package rules

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// An order says what kind of input is wanted.
type order struct {
	size  int                  // about the most items in a list
	sizes map[term]int64       // exact sizes, if any
	loose map[*condition]Reach // the guesses that may be broken
	reach Reach                // unless it is Within, one of them must be
}

// generate returns an input that fills the order, or nil.
//
// It draws each token within the bounds that the conditions give it, and plans ahead
// for lists that are sorted, permutations or graphs. Whatever else the conditions ask
// is met by trying again, which is quick beside a run of a program.
func (r *Rules) generate(random *rand.Rand, o order) *Document {
	const mostTries, mostTokens = 40, 20_000
	for try, tokens := 0, 0; try < mostTries && tokens < mostTokens; try++ {
		g := r.newGenerator(random, o)
		done := g.blocks(r.blocks, Place{})
		if tokens += len(g.Tokens); !done {
			continue
		}
		if d := r.Read(g.out); d != nil && o.filledBy(d) {
			return d
		}
	}
	return nil
}

func (o order) filledBy(d *Document) bool {
	stretched := o.reach == Within || len(o.loose) == 0
	for _, c := range d.Rules.conditions {
		if !c.holds(d) {
			if o.loose[c] == Within {
				return false
			}
			stretched = true
		}
	}
	return stretched
}

// A generator writes one input.
type generator struct {
	*Document // the tokens so far; its source also has those that were drawn and refused
	order
	random *rand.Rand
	drawn  strings.Builder
	out    []byte

	model    *Document // the example that it varies, if any
	fidelity float64   // the chance that a token is the model's
	styles   []style   // by field
	columns  []column  // by field
	items    map[*Run]int
}

// A column is the plan for a field's tokens in one run.
type column struct {
	run     *Run
	row     int
	planned []number
	next    []number // for the next run: the other ends of the edges that were planned
	used    map[string]bool
	marks   map[int][]string // by row
}

func (r *Rules) newGenerator(random *rand.Rand, o order) *generator {
	n := len(r.Fields)
	g := &generator{
		Document: &Document{Text: &Text{}, Rules: r, byField: make([][]int, n)},
		order:    o, random: random, styles: make([]style, n), columns: make([]column, n), items: map[*Run]int{},
	}
	// Fields mostly share a style, so that their values can meet.
	usual := g.newStyle()
	for i := range g.styles {
		if g.styles[i] = usual; g.chance(0.3) {
			g.styles[i] = g.newStyle()
		}
	}
	if len(r.examples) > 0 && o.sizes == nil && (g.chance(0.2) || g.keepsSampleShape()) {
		g.model, g.fidelity = pick(g, r.examples), pick(g, []float64{0.3, 0.7, 0.9, 0.97})
	}
	return g
}

func (g *generator) keepsSampleShape() bool {
	return slices.ContainsFunc(g.Rules.conditions, func(c *condition) bool { return c.property == "likesample" && g.loose[c] == Within })
}

func (g *generator) chance(p float64) bool { return g.random.Float64() < p }

func pick[T any](g *generator, items []T) T { return items[g.random.IntN(len(items))] }

// blocks writes lines, and reports false if it meets a dead end.
func (g *generator) blocks(blocks []block, at Place) bool {
	return every(blocks, func(b block) bool {
		if b.body != nil {
			return g.repeat(b.count, g.firstField(b), func(at Place) bool { return g.blocks(b.body, at) })
		}
		f, fields, start := g.Rules.forms[b.form], g.Rules.lineFields[b.form], len(g.out)
		ok := g.tokens(fields.head, at)
		if f.tags != nil {
			tag := pick(g, slices.Sorted(maps.Keys(f.tags)))
			g.begin(fields.tagged[tag][0], at)
			g.commit(tag)
			ok = g.tokens(fields.tagged[tag][1:], at)
		} else if ok && f.width > 0 {
			ok = g.repeat(f.count, fields.list[0], func(at Place) bool { return g.tokens(fields.list, at) }) && g.tokens(fields.tail, at)
		}
		if g.out = append(g.out[:max(start, len(g.out)-1)], '\n'); len(g.out) > mostBytes {
			return false
		}
		return ok
	})
}

// mostBytes bounds an input, whatever the rules ask for.
const mostBytes = 2 << 20

// firstField returns the field whose size is that of a repeat, or nil.
func (g *generator) firstField(b block) *Field {
	if first := b.body[0]; first.body == nil && len(g.Rules.lineFields[first.form].head) > 0 {
		return g.Rules.lineFields[first.form].head[0]
	}
	return nil
}

func (g *generator) repeat(n count, first *Field, item func(Place) bool) bool {
	items := int64(n.offset)
	if n.free {
		items = g.freeCount(first)
	} else if n.scale > 0 {
		tokens := g.byField[g.Rules.fieldOf(n.by).id]
		items += int64(n.scale) * min(max(g.Tokens[tokens[len(tokens)-1]].Value, -1), mostBytes)
	}
	// Lists within lists would otherwise make size² tokens.
	if items < 0 || items > mostBytes/2 || g.sizes == nil && len(g.Tokens) > 2000+8*g.size {
		return false
	}
	run := &Run{}
	g.items[run] = int(items)
	for i := range int(items) {
		if len(g.out) > mostBytes || !item(Place{Run: run, Item: i}) {
			return false
		}
	}
	return true
}

// freeCount draws the length of a repeat that nothing counts.
func (g *generator) freeCount(first *Field) int64 {
	if first == nil {
		return 1 + g.random.Int64N(int64(g.size))
	}
	if row := len(g.byField[first.id]); g.keepsSampleShape() && g.model != nil && row < len(g.model.byField[first.id]) {
		return int64(g.model.Places[g.model.byField[first.id][row]].Run.Items())
	}
	n, _ := g.drawSize(term{function: "size", field: first})
	return n
}
