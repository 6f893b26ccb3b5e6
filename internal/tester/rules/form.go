package rules

import "slices"

const (
	maxHead  = 12 // a longer line is a list
	longLine = 7  // and one this long more likely is
	maxWidth = 4  // tokens in an item of a list
	maxTags  = 12
)

// fitForm returns the cheapest form for the sample lines, and its cost.
func fitForm(id int, samples []cursor, scope []variable) (form, float64) {
	if len(samples) == 0 {
		return form{width: 1, count: count{free: true}}, lineCost
	}
	best, lowest := freeForm(samples)
	offer := func(f form, cost float64) {
		if cost += mixedCost(f, samples); cost < lowest {
			best, lowest = f, cost
		}
	}
	if n := samples[0].length(); sameLength(samples) {
		if n >= longLine {
			offer(form{width: 1, count: count{offset: n}}, tokenCost*longLine)
		}
		if n <= maxHead {
			offer(form{head: n}, tokenCost*float64(n)-wordBonus(samples, scope))
		}
	} else if tags := findTags(samples); tags != nil {
		offer(form{tags: tags}, listCost+tagCost*float64(len(tags)))
	}
	for _, v := range slices.Concat(scope, variablesOf(id, maxVariables, samples)) {
		for width := 1; width <= maxWidth; width++ {
			if f, ok := countedForm(id, samples, v, width); ok {
				cost := listCost + tokenCost*float64(f.head+width-1) + countCost(f.count)
				if width == 1 && f.head == 0 && f.count.offset == 0 && follows(samples, v) {
					cost -= 2 * tokenCost
				}
				if v.form == id {
					cost += tokenCost * float64(2*v.position) // a line seldom has much before its count
				}
				if offer(f, cost); f.head > 0 && (v.form != id || v.position < f.head-1) {
					f.head, f.tail = f.head-1, 1
					offer(f, cost)
				}
			}
		}
	}
	return best, lowest
}

// follows reports whether the lines come right after that of a variable, as a list follows its count.
func follows(samples []cursor, v variable) bool {
	return every(samples, func(c cursor) bool { return int(c.latest[v.form]) == c.line-1 })
}

// wordBonus favours a line of one word whose length the line before gives. If that word
// is made of digits, nothing else tells the two lines apart.
func wordBonus(samples []cursor, scope []variable) float64 {
	isLength := func(v variable) bool {
		return follows(samples, v) && every(samples, func(c cursor) bool {
			n, ok := c.resolve(count{by: v, scale: 1})
			return ok && c.length() == 1 && len(c.wordAt(0)) == n
		})
	}
	if slices.ContainsFunc(samples, func(c cursor) bool { return c.length() == 1 && len(c.wordAt(0)) > 2 }) && slices.ContainsFunc(scope, isLength) {
		return repeatCost
	}
	return 0
}

// length returns the number of tokens in the cursor's line.
func (c *cursor) length() int { return int(c.Lines[c.line].N) }

// wordAt returns a token of the cursor's line.
func (c *cursor) wordAt(position int) string { return c.Word(int(c.Lines[c.line].First) + position) }

func sameLength(samples []cursor) bool {
	return every(samples, func(c cursor) bool { return c.length() == samples[0].length() })
}

// freeForm returns the form that fits any line: a list without a count.
func freeForm(samples []cursor) (form, float64) {
	f := form{width: 1, count: count{free: true}}
	if sameLength(samples) {
		return f, listCost + lengthCost(samples[0].length()) + mixedCost(f, samples)
	}
	last := func(c cursor) string { return c.wordAt(c.length() - 1) }
	if every(samples, func(c cursor) bool { return c.length() > 0 && last(c) == last(samples[0]) }) {
		f.tail = 1
	}
	cost := listCost + mixedCost(f, samples)
	for i := range samples {
		cost += lengthCost(samples[i].length())
	}
	return f, cost
}

// countedForm returns the form with a list of v or v-1 items, if that explains
// the length of every sample.
func countedForm(id int, samples []cursor, v variable, width int) (form, bool) {
	f := form{width: width, count: count{by: v, scale: 1}}
	spare := func(c cursor) int {
		n, _ := c.resolve(count{by: v, scale: 1})
		return c.length() - width*n
	}
	f.head = spare(samples[0])
	if !every(samples, func(c cursor) bool { return spare(c) == f.head }) {
		return f, false
	}
	shortest := 0 // the head must hold the count, if that is on this line
	if v.form == id {
		shortest = v.position + 1
	}
	if f.head < shortest {
		f.head += width
		f.count.offset = -1
	}
	return f, shortest <= f.head && f.head <= maxVariables
}

// findTags returns the length of the line for each first token, or nil if the
// first token does not decide the length.
func findTags(samples []cursor) map[string]int {
	tags := map[string]int{}
	for _, c := range samples {
		n := c.length()
		if n == 0 || n > maxHead || c.Tokens[c.Lines[c.line].First].Value > int64(min(maxTags, len(samples))) {
			return nil
		}
		if known, ok := tags[c.wordAt(0)]; ok && known != n {
			return nil
		}
		if tags[c.wordAt(0)] = n; len(tags) > min(maxTags, max(2, len(samples)/2), len(samples)-1) {
			return nil
		}
	}
	return tags
}

// mixedCost charges for a place that holds numbers in some lines and words in
// others, which suggests that two kinds of line were taken for one.
func mixedCost(f form, samples []cursor) float64 {
	mixed := func(positions func(c *cursor) (first, last int)) float64 {
		var numbers, words int
		for i := range samples {
			first, last := positions(&samples[i])
			if first > last || last >= samples[i].length() {
				continue
			}
			for _, position := range []int{first, last} {
				if c := samples[i].wordAt(position)[0]; c == '-' || '0' <= c && c <= '9' {
					numbers++
				} else {
					words++
				}
			}
		}
		return min(float64(min(numbers, words)), lineCost+1)
	}
	cost := 0.0
	for position := range f.head {
		cost += mixed(func(*cursor) (int, int) { return position, position })
	}
	if f.width == 1 {
		cost += mixed(func(c *cursor) (int, int) { return f.head, c.length() - 1 - f.tail })
	}
	return cost
}
