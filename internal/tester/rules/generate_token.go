package rules

import "slices"

func (g *generator) tokens(fields []*Field, at Place) bool {
	const mostTries = 30
	return every(fields, func(f *Field) bool {
		i := g.begin(f, at)
		for try := range mostTries {
			word, ok := g.draw(f, try)
			if !ok {
				return false
			}
			if g.set(word); g.allows(i) {
				g.commit(word)
				return true
			}
		}
		return false
	})
}

// begin adds a token that is yet to be drawn.
func (g *generator) begin(f *Field, at Place) int {
	i := len(g.Tokens)
	at.Field = f
	g.Tokens, g.Places, g.byField[f.id] = append(g.Tokens, Token{}), append(g.Places, at), append(g.byField[f.id], i)
	if c := &g.columns[f.id]; c.used == nil || c.run != at.Run {
		*c = column{run: at.Run, used: map[string]bool{}, planned: c.next}
		if c.planned == nil {
			g.plan(f, max(g.items[at.Run], 1))
		}
	}
	return i
}

// set gives the latest token a text.
func (g *generator) set(word string) {
	start := g.drawn.Len()
	g.drawn.WriteString(word)
	g.Source, g.Tokens[len(g.Tokens)-1] = g.drawn.String(), Token{int32(start), int32(g.drawn.Len()), parseInt(word)}
}

func (g *generator) commit(word string) {
	f := g.Places[len(g.Places)-1].Field
	if g.set(word); f.Distinct {
		g.columns[f.id].used[word] = true
	}
	g.columns[f.id].row++
	g.out = append(append(g.out, word...), ' ')
}

// allows reports whether the latest token meets the conditions that can be checked so far.
func (g *generator) allows(i int) bool {
	f := g.Places[i].Field
	if g.Word(i) == "" || g.columns[f.id].used[g.Word(i)] && g.asks([]*Field{f}, "distinct", "permutation") {
		return false
	}
	return every(f.conditions, func(c *condition) bool {
		return c.last != f || !c.ofOneToken() || g.loose[c] != Within || c.holdsAt(g.Document, i)
	})
}

// asks reports whether the fields must have one of some properties.
func (g *generator) asks(fields []*Field, properties ...string) bool {
	return slices.ContainsFunc(fields[0].conditions, func(c *condition) bool { return g.loose[c] == Within && c.is(fields, properties...) })
}

// draw returns a text for the latest token, or false if none can meet its bounds.
func (g *generator) draw(f *Field, try int) (string, bool) {
	c := &g.columns[f.id]
	if c.row < len(c.planned) {
		return g.format(f, c.planned[c.row]), try == 0
	}
	if word, ok := g.modelWord(f); ok && try == 0 {
		return word, true
	}
	if f.words {
		return g.drawWord(f)
	}
	if t := (term{field: f}); t.isSize() {
		n, ok := g.drawSize(t)
		return whole(n).String(), ok
	}
	n, ok := g.drawNumber(f, try)
	return g.format(f, n), ok
}

// modelWord returns what the model has in the place of the latest token, if that is to be kept.
func (g *generator) modelWord(f *Field) (string, bool) {
	row := len(g.byField[f.id]) - 1
	if g.model == nil || row >= len(g.model.byField[f.id]) {
		return "", false
	}
	word := g.model.Word(g.model.byField[f.id][row])
	if g.keepsSampleShape() && g.Rules.mayCount(f) {
		return word, true
	}
	return word, g.chance(g.fidelity) && (!f.Counts || parseInt(word) <= int64(max(2*g.size, 20)))
}
