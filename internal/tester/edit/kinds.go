package edit

// A kind is a group of edits that are about equally likely to be the right one. Its value
// is that likelihood: how often authors mended their programs in this way, against the share
// of all edits that it makes up. They were counted on the wrong submissions of ConDefects to
// contests whose number divides by four. Those for strings, indentation and a lower
// start are estimates.
type kind float64

const (
	respell         kind = 20 // as the expected output has it
	strictness      kind = 8  // < for <=
	otherModulus    kind = 3.5
	dropOne         kind = 3.5
	boundPlusOne    kind = 3
	widerProduct    kind = 3
	widerVariable   kind = 2.2
	dropCondition   kind = 2
	takeModulus     kind = 1.7
	numberByOne     kind = 1.6
	dropPrint       kind = 1.6
	keepBest        kind = 1.2 // a = max(a, b) for a = b
	wrapPrinted     kind = 1.1 // print(*a) for print(a)
	largerBound     kind = 1
	lowerStart      kind = 1 // of a maximum, which may be negative
	allWider        kind = 1
	negate          kind = 0.9
	otherOperator   kind = 0.8 // + for -
	dropOperand     kind = 0.8
	swapOperands    kind = 0.7
	otherComparison kind = 0.6 // < for >
	otherWord       kind = 0.6 // min for max
	plusOne         kind = 0.5
	otherString     kind = 0.4
	nearVariable    kind = 0.3
	indentation     kind = 0.3
	numberToName    kind = 0.22
	minusOne        kind = 0.2
	otherNumber     kind = 0.17
	rareOperator    kind = 0.15 // * for +
	lookUp          kind = 0.1  // a[i] for i
	farVariable     kind = 0.08
	dropStatement   kind = 0.08
	scaled          kind = 0.06 // by two
	wrapped         kind = 0.05 // abs(x) for x
	unlikeVariable  kind = 0.03
	nameToNumber    kind = 0.02
)
