// Package rules says what a legal input of a problem looks like, and makes new ones.
//
// [Rules] have a text form, which a person can read, correct and give to [Parse]:
//
//	n m
//	repeat m:
//	  a b c
//	where:
//	  maybe 2 <= n <= 7
//	  1 <= a <= n
//	  1 <= b <= n
//	  maybe connected(a, b)
//
// The first part is the layout: which numbers count the lines and tokens that follow.
// Each name in it is a [Field]. The second part has conditions on the fields. One that
// starts with "maybe" is a guess, which a hunt may stretch. The others are firm.
//
// [Learn] works rules out from examples. Of the layouts that read every example to its
// end, the one with the shortest description wins (layout_search.go). It then writes
// conditions as a person would, and keeps those that every example meets (learn_*.go).
// So learnt and written rules are one thing, and nothing is lost in printing them.
//
// Rules are used in three ways. [Rules.Read] gives an input's structure, for shrinking.
// [Rules.Check] says which conditions an input breaks. [Rules.Inputs] makes inputs: first
// within all conditions, and then beyond the guesses, the safest first (stretch.go).
//
// The package runs no programs.
package rules
