package rules

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// learnRange states the least and the greatest value of a field.
func (l *learner) learnRange(f *Field, indices map[*Field]*Field) {
	v, public := l.all[f.id], l.public[f.id]
	low, high := l.blur(v.low.outwards(math.Floor), v.high.outwards(math.Ceil), public.low.outwards(math.Floor), public.high.outwards(math.Ceil), f)
	if v.mostPlaces > 0 {
		l.stateBetween("decimals("+f.Name+")", int64(v.fewestPlaces), true, int64(v.mostPlaces), true)
	}
	if index := indices[f]; index != nil {
		firm := l.many() || v.tokens >= 8 && f.Repeats != "" && len(l.docs) > 1 && !l.holds("%s = position(%[1]s)", f.Name)
		if l.countsFromZero(f, indices) {
			l.state(firm, "%d <= %s < %s", min(low, 0), f.Name, index.Name)
		} else {
			l.state(firm, "%d <= %s <= %s", min(low, 1), f.Name, index.Name)
		}
		// A row that lists earlier rows, such as the tasks that must come before it.
		if f.count.scale > 0 && v.tokens >= 5 {
			if length := l.fieldOf(f.count.by); strings.HasPrefix(length.Repeats, index.repeatName()) {
				l.try(true, "%s < position(%s)", f.Name, length.Name)
			}
		}
		return
	}

	isSize := f.Counts || slices.ContainsFunc(l.Fields, func(g *Field) bool { return indices[g] == f && g.Repeats != f.Repeats })
	narrow := low >= 10 && high-low < low/2 && v.tokens > 1 // such as the codes of letters
	switch {
	case l.many() || narrow && !isSize:
	case low < 0 && high > 0:
		low, high = min(low, -high), max(high, -low)
	case isSize && f.id == 0 && !l.countsCases(f):
		low = min(low, 2)
	case isSize || f.Repeats != "" || v.mostPlaces > 0:
		low = min(low, 1)
	}
	// A value just below a power of ten is usually there to show that limit.
	if power := int64(roundUp(float64(high))); !isSize && !l.many() && high > 1000 && high < 1e18 && 2*high > power {
		if high = power; low < 0 {
			low = -power
		}
	}
	// A few values that keep coming back are kinds of something, above all at the start of a row.
	startsRow := f.id+1 < len(l.Fields) && l.Fields[f.id+1].Repeats == f.Repeats
	kinds := low >= 0 && !isSize && (f.Repeats != "" || high == 0) && (high <= 2 || high <= 4 && startsRow) && v.tokens >= 2*int(high-low+1)
	l.stateBetween(f.Name, low, narrow && !isSize && len(v.seen) > 1, high, kinds || high >= 1e9 || high >= 1e5 && isRound(high))
	if high > 50 && len(v.seen) > 1 && !isSize {
		l.try(v.tokens > 3, "prime(%s)", f.Name)
	}
	if l.many() && v.tokens >= 30 && len(v.seen) > 4 {
		_ = l.try(true, "%s %% 2 = 0", f.Name) || l.try(true, "%s %% 2 != 0", f.Name)
	}
}

func isRound(n int64) bool { return len(strings.TrimRight(fmt.Sprint(n), "0")) == 1 }

// stateBetween states two limits, in one line if they are equally firm.
func (l *learner) stateBetween(name string, low int64, firmLow bool, high int64, firmHigh bool) {
	if 0 <= low && low <= 1 || low == -high {
		firmLow = firmHigh // no hunt goes below it either way
	}
	switch {
	case firmLow && firmHigh && low == high:
		l.state(true, "%s = %d", name, low)
	case firmLow == firmHigh:
		l.state(firmLow, "%s <= %s <= %s", short(low), name, short(high))
	default:
		l.state(firmLow, "%s >= %s", name, short(low))
		l.state(firmHigh, "%s <= %s", name, short(high))
	}
}

// short writes a large round number as a statement would.
func short(n int64) string {
	text := fmt.Sprint(n)
	digits := strings.TrimRight(text, "0")
	zeros := len(text) - len(digits)
	switch {
	case zeros < 5:
		return text
	case digits == "1" || digits == "-1":
		return fmt.Sprint(digits, "0^", zeros)
	}
	return fmt.Sprint(digits, "*10^", zeros)
}

// blur narrows a range to powers of ten, so that it quotes no secret example. It keeps
// what the public ones show.
func (l *learner) blur(low, high, publicLow, publicHigh int64, f *Field) (int64, int64) {
	if !l.hasSecrets {
		return low, high
	}
	inwards := func(n int64) int64 { // for an upper limit
		if -10 <= n && n <= 10 {
			return n
		} else if n < 0 {
			return -int64(min(roundUp(float64(-n)), 1e18))
		}
		return int64(min(roundUp(float64(n)*1.000001)/10, 1e18))
	}
	low, high = -inwards(-low), inwards(high)
	if l.public[f.id].tokens > 0 {
		return min(low, publicLow), max(high, publicHigh)
	}
	return min(low, high), max(low, high)
}
