package cause

import (
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Variant is the source with an edit that tests a guess. If it passes, the guess is the Cause.
type Variant struct {
	Text  []byte
	Cause Cause
}

// Variants lists what is worth trying on a wrong answer with large numbers.
func (s Source) Variants(w Wrong) (variants []Variant) {
	if largest(w.Expected+" "+w.Given) >= 1e4 {
		variants = s.otherModuli(largest(w.Expected))
	}
	if largest(w.Input+" "+w.Expected+" "+w.Given) >= 3e4 {
		variants = append(variants, s.widerTypes()...)
	}
	return variants
}

func largest(text string) (most float64) {
	for token := range strings.FieldsSeq(text) {
		if n, err := strconv.ParseFloat(token, 64); err == nil && !math.IsNaN(n) {
			most = max(most, math.Abs(n))
		}
	}
	return most
}

var constant = regexp.MustCompile(`\b(?:(?:1[eE]|10 ?\*\* ?)(\d+) ?\+ ?(\d+)|(\d[\d_']{5,}))`)

func valueOf(match string) int64 {
	parts := constant.FindStringSubmatch(match)
	number := func(text string) int64 {
		n, _ := strconv.ParseInt(strings.NewReplacer("_", "", "'", "").Replace(text), 10, 64)
		return n
	}
	if parts[3] != "" {
		return number(parts[3])
	}
	return int64(math.Pow10(int(min(number(parts[1]), 18)))) + number(parts[2])
}

var namesModulus = regexp.MustCompile(`(?i)%|mod|\b(p|md?)\b`)

// otherModuli puts the two usual moduli in the place of the first constant that looks like one.
func (s Source) otherModuli(answer float64) (variants []Variant) {
	for i, line := range s.lines {
		for _, match := range constant.FindAllString(line, -1) {
			own := valueOf(match)
			if own < 1e6 || own > 2e10 || own%10 == 0 || !namesModulus.MatchString(line) {
				continue
			}
			for _, modulus := range usualModuli[:2] {
				if modulus == own || float64(modulus) <= answer {
					continue
				}
				text := constant.ReplaceAllStringFunc(strings.Join(s.lines, "\n"), func(other string) string {
					if valueOf(other) == own {
						return fmt.Sprint(modulus)
					}
					return other
				})
				variants = append(variants, Variant{[]byte(text), s.At(i+1, Cause{
					Kind: Modulus, Habit: "has the wrong modulus",
					Message:  fmt.Sprintf("Line %d has the wrong modulus: %d, where the answers need %d.", i+1, own, modulus),
					Evidence: fmt.Sprintf("With %d in its place, the program passes this input.", modulus),
				})})
			}
			return variants
		}
	}
	return nil
}

var (
	// narrowTypes also matches what must stay as it is.
	narrowTypes = regexp.MustCompile(`//.*|"(\\.|[^"\\\n])*"|\bint\s+(main|argc)\b|\b(long|short)\s+int\b|#\s*define\s+int\b|\bint\b`)
	intFormat   = regexp.MustCompile(`%(\d*[du])`)
)

// widerTypes makes every int of a C or C++ program a long long. That shows what the
// sanitizers pass over: a number that is read into, or assigned to, too narrow a type.
func (s Source) widerTypes() []Variant {
	if !slices.Contains([]string{".c", ".cpp", ".cc", ".cxx", ".c++", ".C"}, path.Ext(s.Name)) {
		return nil
	}
	before := strings.Join(s.lines, "\n")
	after := narrowTypes.ReplaceAllStringFunc(before, func(match string) string {
		switch {
		case match == "int":
			return "long long"
		case match[0] == '"':
			return intFormat.ReplaceAllString(match, "%ll$1")
		}
		return match
	})
	if strings.Count(after, "long long") == strings.Count(before, "long long") {
		return nil
	}
	return []Variant{{[]byte(after), s.Overflows(0, "With long long in the place of every int, the program passes this input.")}}
}
