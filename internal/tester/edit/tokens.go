package edit

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// swaps are groups of tokens that are mistaken for each other, in all languages or in one.
var swaps = []struct {
	kind     kind
	language language
	groups   string
}{
	{strictness, 0, "< <=, > >="},
	{otherComparison, 0, "< <= > >= == !="},
	{otherOperator, 0, "+ -, += -=, = +=, && ||, and or"},
	{otherOperator, python, "/ //, /= //="},
	{otherOperator, java, "++ --"},
	{otherOperator, c, "++ --"},
	{rareOperator, 0, "+ * %, - * /, / %, & | ^, & %, += *=, |= &= ^=, |= ="},
	{rareOperator, python, "// % *, * **, << >>"},
	{otherWord, 0, "min max, floor ceil round, break continue, true false, True False"},
	{otherWord, python, "any all, bisect_left bisect_right, pop popleft, append appendleft, lower upper, set sorted list, find rfind, " +
		"keys values, if elif, if while, permutations combinations"},
	{otherWord, java, "if while, break return, MIN_VALUE MAX_VALUE, indexOf lastIndexOf, pollFirst pollLast, addFirst addLast, first last, " +
		"print println, next nextLine, floor lower, ceiling higher"},
	{otherWord, c, "if while, lower_bound upper_bound, first second, front back, push_back push_front, pop_back pop_front, " +
		"INT_MIN INT_MAX, min_element max_element, set multiset, sqrt sqrtl, pow powl"},
}

// swapToken puts another operator or a related word in a token's place.
func (m *maker) swapToken(i int) {
	t, before := m.at(i), m.at(i-1)
	if t.is("=") && (m.at(t.parent).is("(") || m.declares(i-1)) || t.is("*", "&") && m.operandEnd(i-1) < 0 && !before.is(")", "]") {
		return // a named argument, a first value, or a pointer
	}
	for _, swap := range swaps {
		if swap.language != 0 && swap.language != m.language || !strings.Contains(swap.groups, t.text) {
			continue
		}
		for group := range strings.SplitSeq(swap.groups, ", ") {
			if members := strings.Fields(group); t.is(members...) {
				for _, other := range members {
					m.replace(swap.kind, i, i, other)
				}
			}
		}
	}
	if t.is("==") && before.is("]") && m.language == python {
		m.replace(rareOperator, i, i, "=")
	}
}

func (s *Source) declares(i int) bool {
	return slices.ContainsFunc(s.variables, func(v variable) bool { return v.first == i })
}

var (
	wholeNumber = regexp.MustCompile(`\A(0|[1-9][\d_']*)([lLuU]*)\z`)
	powerOfTen  = regexp.MustCompile(`\A(\d+(?:\.\d+)?[eE]-?)(\d+)\z`)
	moduli      = []string{"998244353", "1000000007"}
)

func (m *maker) editNumber(i int) {
	if match := powerOfTen.FindStringSubmatch(m.at(i).text); match != nil {
		exponent, _ := strconv.Atoi(match[2])
		for _, other := range []int{exponent + 1, exponent - 1, 9, 18} {
			m.replace(largerBound, i, i, match[1]+strconv.Itoa(other))
		}
	}
	match := wholeNumber.FindStringSubmatch(m.at(i).text)
	if match == nil {
		return
	}
	n, err := strconv.ParseInt(strings.NewReplacer("_", "", "'", "").Replace(match[1]), 10, 60)
	if err != nil {
		return
	}
	to := func(k kind, values ...int64) {
		for _, value := range values {
			suffix := match[2]
			if suffix == "" && value >= 1<<31 && m.language == java {
				suffix = "L"
			}
			if value >= 0 || !m.at(i-1).is(arithmetic...) {
				m.replace(k, i, i, strconv.FormatInt(value, 10)+suffix)
			}
		}
	}
	to(numberByOne, n-1, n+1)
	to(otherNumber, 0, 1, n+2)
	switch {
	case n == 0 && m.at(i-1).is("=") && strings.Contains(m.text, "max("+m.at(i-2).text+","):
		to(lowerStart, -1e9, -1e18)
	case m.at(i-1).is("**") && n > 2:
		to(largerBound, n+1, 18, 2*n)
	case m.at(i-1).is("<<") && n > 2:
		to(largerBound, 30, 60)
	case n >= 9:
		to(largerBound, 2*n, 10*n)
		to(otherNumber, n/10, 1e9, 1e18)
	case n >= 2:
		to(otherNumber, 2*n, 10*n)
	}
	for _, modulus := range moduli {
		if n > 9e7 && n < 2e10 {
			m.replace(otherModulus, i, i, modulus+match[2])
		}
	}
	names := m.neighbours(i, "")
	for _, name := range names[:min(len(names), 6)] {
		m.replace(numberToName, i, i, name)
	}
}
