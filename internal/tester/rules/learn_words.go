package rules

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

func (l *learner) learnWords(f *Field) {
	v, public := l.all[f.id], l.public[f.id]
	pattern, fixed := l.patternOf(f)
	l.state(true, `matches(%s, "%s")`, f.Name, strings.ReplaceAll(pattern, `"`, `\x22`))
	if f.Length != nil {
		l.state(true, "len(%s) = %s", f.Name, linearText(f.Length.Name, f.Scale, f.Extra))
	} else if !fixed && !l.learnLengthOfAnother(f) {
		low, high := l.blur(int64(v.shortest), int64(v.longest), int64(public.shortest), int64(public.longest), f)
		if !l.many() && (low > 2 || f.Repeats != "") {
			low = min(low, 2-int64(min(len(f.Repeats), 1)))
		}
		l.state(false, "%d <= len(%s) <= %d", low, f.Name, high)
	}
	if v.shortest >= 8 && len(v.letters) <= 10 {
		l.try(true, "norepeats(%s)", f.Name)
	}
	if v.letters['('] >= 3 {
		l.try(v.letters['('] >= 6, "balanced(%s)", f.Name)
	}
	if l.keywords(f) == nil && !l.sharesRow(f) {
		l.learnMarks(f)
	}
}

// learnLengthOfAnother finds that the words are as long as an earlier one, or one longer.
func (l *learner) learnLengthOfAnother(f *Field) bool {
	for _, g := range l.Fields[:f.id] {
		if v := l.all[g.id]; g.words && f.sees(g) && v.shortest < v.longest &&
			(l.try(true, "len(%s) = len(%s)", f.Name, g.Name) || l.try(false, "len(%s) = len(%s)+1", f.Name, g.Name)) {
			return true
		}
	}
	return false
}

// learnMarks finds the characters that each grid or word has a set number of times,
// such as the start and the goal of a maze.
func (l *learner) learnMarks(f *Field) {
	v, lists := l.all[f.id], 0
	for _, d := range l.docs {
		lists += len(d.columns(f))
	}
	if v.longest < 2 || lists < 2 && (v.tokens < 3 || v.shortest < v.longest) || f.Length != nil && f.Length.Repeats == f.Repeats && f.Repeats != "" {
		return
	}
	for _, c := range slices.Sorted(maps.Keys(v.letters)) {
		times := v.letters[c] / lists
		stands := !unicode.IsLetter(c) && !unicode.IsDigit(c) || len(v.letters) <= 6 && (v.tokens > lists || lists > 3)
		if stands && 0 < times && times <= 2 && v.letters[c]%lists == 0 && (v.shortest < v.longest || v.tokens > lists) {
			l.try(true, "count(%s, %q) = %d", f.Name, string(c), times)
		}
	}
}

// keywords returns the words that a field keeps coming back to, or nil if it may be any word.
func (l *learner) keywords(f *Field) []string {
	v, each := l.all[f.id], 3
	if l.sharesRow(f) { // as a query's first word does
		each = 2
	}
	if f.Length != nil || len(v.seen) > maxChoices || v.tokens < each*len(v.seen) || v.longest > 12 || v.longest < 2 ||
		len(l.public[f.id].seen) < len(v.seen) || len(v.letters) <= 3 {
		return nil
	}
	return slices.Sorted(slices.Values(v.seen))
}

// sharesRow reports whether the field is in a table with a column of numbers.
func (l *learner) sharesRow(f *Field) bool {
	return f.Repeats != "" && slices.ContainsFunc(l.lineFields[:], func(line lineFields) bool {
		return slices.Contains(line.head, f) && slices.ContainsFunc(line.head, l.isWhole)
	})
}

// patternOf returns a regular expression for a field's words, and whether it fixes their length.
func (l *learner) patternOf(f *Field) (pattern string, fixed bool) {
	v := l.all[f.id]
	if choices := l.keywords(f); choices != nil {
		for i, word := range choices {
			choices[i] = regexp.QuoteMeta(word)
		}
		return strings.Join(choices, "|"), true
	}
	all := classOf(v.letters)
	if f.Length == nil && v.shortest == v.longest && v.tokens > 1 && v.longest <= 100 {
		return l.fixedPattern(f, all), true
	}
	first, rest := map[rune]int{}, maps.Clone(v.letters)
	l.always(f, func(d *Document, i int) bool {
		c := []rune(d.Word(i))[0]
		if first[c]++; rest[c] == 1 {
			delete(rest, c)
		} else {
			rest[c]--
		}
		return true
	})
	are := func(letters map[rune]int, is func(rune) bool) bool {
		return every(slices.Collect(maps.Keys(letters)), is)
	}
	switch {
	case are(first, unicode.IsUpper) && are(rest, unicode.IsLower) && len(rest) > 0:
		return "[A-Z][a-z]*", false
	case all == "[0-9]" && first['0'] == 0 && f.Length == nil:
		return "[1-9][0-9]*", false
	}
	return all + "+", false
}

// fixedPattern describes words of one length. Each place has its own kind of character,
// as in "12:30", and they may all start in the same way, as in "ABC123".
func (l *learner) fixedPattern(f *Field, all string) string {
	v := l.all[f.id]
	places := make([]map[rune]int, v.longest)
	for at := range places {
		places[at] = map[rune]int{}
		l.always(f, func(d *Document, i int) bool { places[at][[]rune(d.Word(i))[at]]++; return true })
	}
	var classes []string
	for _, letters := range places {
		class, kind := all, kindOf(slices.Min(slices.Collect(maps.Keys(letters))))
		same := map[rune]int{}
		for c, n := range v.letters {
			if kindOf(c) == kind {
				same[c] = n
			}
		}
		if len(same) < len(v.letters) && len(v.letters) > 4 && every(slices.Collect(maps.Keys(letters)), func(c rune) bool { return same[c] > 0 }) {
			if class = classOf(same); len(letters) == 1 && l.public[f.id].tokens > 0 && kind != "0-9" {
				class = regexp.QuoteMeta(string(slices.Collect(maps.Keys(letters))))
			}
		}
		classes = append(classes, class)
	}
	var pattern strings.Builder
	for len(classes) > 0 {
		n := 1
		for n < len(classes) && classes[n] == classes[0] {
			n++
		}
		if pattern.WriteString(classes[0]); n > 1 {
			fmt.Fprintf(&pattern, "{%d}", n)
		}
		classes = classes[n:]
	}
	return pattern.String()
}

// kindOf returns the range of characters that c is one of, or "".
func kindOf(c rune) string {
	for _, kind := range []string{"0-9", "A-Z", "a-z"} {
		if rune(kind[0]) <= c && c <= rune(kind[2]) {
			return kind
		}
	}
	return ""
}

// classOf returns a class with all the letters or digits of each kind that occurs, or with
// just those that occur if they keep coming back.
func classOf(letters map[rune]int) string {
	byKind, total := map[string]string{}, map[string]int{}
	for _, c := range slices.Sorted(maps.Keys(letters)) {
		if kind := kindOf(c); strings.ContainsRune(`\[]^-`, c) {
			byKind[kind] += `\` + string(c)
		} else {
			byKind[kind], total[kind] = byKind[kind]+string(c), total[kind]+letters[c]
		}
	}
	class := byKind[""]
	for _, kind := range []string{"0-9", "A-Z", "a-z"} {
		switch seen := byKind[kind]; {
		case len(seen) <= 4 && (total[kind] >= 3*len(seen) || class != "") || total[kind] >= 20*len(seen) && len(seen) < 9:
			class += seen
		case kind == "0-9" && letters['0'] == 0 && total[kind] >= 20:
			class += "1-9"
		default:
			class += kind
		}
	}
	return "[" + class + "]"
}
