package cause

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// A Wrong is a wrong answer.
type Wrong struct{ Input, Expected, Given string }

// A pair is a token of the answer, and the other one that the program printed in its place.
type pair struct{ expected, given string }

// differences returns none if the outputs cannot be compared token by token.
func (w Wrong) differences() (pairs []pair) {
	expected, given := strings.Fields(w.Expected), strings.Fields(w.Given)
	for i := 0; i < len(expected) && len(expected) == len(given); i++ {
		if expected[i] != given[i] {
			pairs = append(pairs, pair{expected[i], given[i]})
		}
	}
	return pairs
}

// differsOnly reports whether all that is wrong with an answer has some property.
func (w Wrong) differsOnly(holds func(pair) bool) bool {
	pairs := w.differences()
	return len(pairs) > 0 && !slices.ContainsFunc(pairs, func(p pair) bool { return !holds(p) })
}

func all(wrongs []Wrong, holds func(Wrong) bool) bool {
	return !slices.ContainsFunc(wrongs, func(w Wrong) bool { return !holds(w) })
}

// longestNumber bounds the work on one token.
const longestNumber = 5000

func (p pair) whole() (expected, given *big.Int, ok bool) {
	if len(p.expected)+len(p.given) > longestNumber {
		return nil, nil, false
	}
	expected, okExpected := new(big.Int).SetString(p.expected, 10)
	given, okGiven := new(big.Int).SetString(p.given, 10)
	return expected, given, okExpected && okGiven && expected.Cmp(given) != 0
}

func congruent(a, b, modulus *big.Int) bool {
	difference := new(big.Int).Sub(a, b)
	return difference.Mod(difference, modulus).Sign() == 0
}

// CompareNumbers looks for arithmetic that turns the right answer into the first wrong one.
// The others are the same program's, on other inputs. Where chance could make two numbers
// agree, they must all agree.
func CompareNumbers(wrongs []Wrong) (Cause, bool) {
	if len(wrongs[0].differences()) == 0 {
		return Cause{}, false
	}
	for _, compare := range []func([]Wrong) (Cause, bool){wrapped, unreduced, rounded, shortened} {
		if c, ok := compare(wrongs); ok {
			return c, true
		}
	}
	return Cause{}, false
}

func wrapped(wrongs []Wrong) (Cause, bool) {
	for _, bits := range []int{64, 32} {
		modulus := new(big.Int).Lsh(big.NewInt(1), uint(bits))
		wraps := func(w Wrong) bool {
			return w.differsOnly(func(p pair) bool {
				expected, given, ok := p.whole()
				return ok && expected.BitLen() >= bits && given.BitLen() <= bits && given.CmpAbs(expected) <= 0 && congruent(expected, given, modulus)
			})
		}
		first := wrongs[0].differences()[0]
		if chance := len(first.given) < 4; wraps(wrongs[0]) && (!chance || len(wrongs) > 2 && all(wrongs, wraps)) {
			c := Source{}.Overflows(0, fmt.Sprintf("The right answer, %.60s, becomes %s when it is wrapped to %d bits.", first.expected, first.given, bits))
			c.Message = fmt.Sprintf("The answer overflows %d bits. Use a wider type, for the steps on the way too.", bits)
			return c, true
		}
	}
	return Cause{}, false
}

// usualModuli are those that statements ask for, the commonest first.
var usualModuli = []int64{1e9 + 7, 998244353, 1e9 + 9, 1e6 + 7, 1e6 + 3, 1e9, 1e4 + 7}

func unreduced(wrongs []Wrong) (Cause, bool) {
	reduces := func(w Wrong, modulus int64) bool {
		m := big.NewInt(modulus)
		return modulus > 1 && w.differsOnly(func(p pair) bool {
			expected, given, ok := p.whole()
			return ok && expected.Sign() >= 0 && expected.Cmp(m) < 0 && congruent(expected, given, m)
		})
	}
	for i, modulus := range usualModuli {
		const beyondChance = 3 // the first moduli
		if reduces(wrongs[0], modulus) && (i < beyondChance || len(wrongs) > 2 && all(wrongs, func(w Wrong) bool { return reduces(w, modulus) })) {
			return unreducedBy(modulus, wrongs[0].differences()[0]), true
		}
	}
	// The modulus may be given on the input's first line. An answer that is always off by
	// just that number has some other fault.
	for place := range 4 {
		modulusOf := func(w Wrong) int64 {
			line, _, _ := strings.Cut(w.Input, "\n")
			n, _ := strconv.ParseInt(append(strings.Fields(line), "", "", "", "")[place], 10, 64)
			return n
		}
		farOff := func(w Wrong) bool {
			_, given, _ := w.differences()[0].whole()
			return modulusOf(w) >= 5 && given.BitLen() > big.NewInt(modulusOf(w)).BitLen()+2
		}
		if len(wrongs) > 3 && all(wrongs, func(w Wrong) bool { return reduces(w, modulusOf(w)) }) && slices.ContainsFunc(wrongs, farOff) {
			return unreducedBy(modulusOf(wrongs[0]), wrongs[0].differences()[0]), true
		}
	}
	return Cause{}, false
}

func unreducedBy(modulus int64, p pair) Cause {
	c := Cause{
		Kind: Modulus, Habit: "misses a modulus",
		Message:  fmt.Sprintf("The answer is right but for the modulus %d, which is missing after some step.", modulus),
		Evidence: fmt.Sprintf("It prints %.60s, and that modulo %d is the right answer, %s.", p.given, modulus, p.expected),
	}
	if strings.HasPrefix(p.given, "-") {
		c.Habit = "leaves a remainder negative"
		c.Message = fmt.Sprintf("The answer is right modulo %d, but negative. After a subtraction, add the modulus and take the remainder again.", modulus)
	}
	return c
}

// rounded finds large whole numbers that have been through a floating-point number.
func rounded(wrongs []Wrong) (Cause, bool) {
	const bits = 53
	ok := all(wrongs, func(w Wrong) bool {
		return w.differsOnly(func(p pair) bool {
			expected, given, ok := pair{p.expected, strings.TrimSuffix(p.given, ".0")}.whole()
			return ok && expected.BitLen() > bits && given.BitLen()-int(given.TrailingZeroBits()) <= bits &&
				new(big.Int).Sub(expected, given).BitLen() <= expected.BitLen()-bits+3
		})
	})
	first := wrongs[0].differences()[0]
	return Cause{
		Kind: Overflow, Habit: "loses digits to floating point",
		Message:  "Digits are lost to floating point, which keeps only about 16. Use whole numbers throughout: look for a division, a root or a power.",
		Evidence: fmt.Sprintf("It prints %.60s for %.60s, which is as near as a floating-point number comes.", first.given, first.expected),
	}, ok && len(wrongs) > 1
}

// shortened finds numbers that are printed with six digits, as C++ does, or with an exponent.
func shortened(wrongs []Wrong) (Cause, bool) {
	ok := wrongs[0].differsOnly(func(p pair) bool {
		expected, errExpected := strconv.ParseFloat(p.expected, 64)
		given, errGiven := strconv.ParseFloat(p.given, 64)
		return errExpected == nil && errGiven == nil && math.Abs(given-expected) <= 1e-5*math.Abs(expected) && !strings.ContainsAny(p.expected, "eE") &&
			(strings.ContainsAny(p.given, "eE") || given != expected && strings.Contains(p.expected, ".") && p.given == strconv.FormatFloat(expected, 'g', 6, 64))
	})
	first := wrongs[0].differences()[0]
	return Cause{
		Kind: Overflow, Habit: "loses digits to floating point",
		Message:  "The answer is printed as a floating-point number in its short form. Print it with a fixed number of decimals, or use whole numbers.",
		Evidence: fmt.Sprintf("It prints %.60s for %.60s.", first.given, first.expected),
	}, ok
}
