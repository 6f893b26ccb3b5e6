// Package shrink makes a failing input small, for a problem that it knows
// only by its tests.
//
// Cutting lines out of a contest input rarely leaves a legal one: the count at
// the top is then wrong, or an edge names a vertex that is gone. So [Learn]
// first works out the [Shape] of the input from examples, in three steps.
//
//  1. The layout says which numbers count the lines and tokens that follow.
//     Of the layouts that read every example to its end, the one with the
//     shortest description wins (layout_search.go).
//  2. A field is a place in the layout, such as "the second token of each of
//     the m lines". Its values show its range, whether its length is given by
//     a number, and whether it is an index into something counted (field.go).
//  3. A rule is something that holds in every example: a list is sorted, one
//     field is less than another, two fields are the edges of a tree (rule.go,
//     graph.go).
//
// Read with its shape, an input has dimensions. A dimension is a count, with
// everything that it counts and every index into it: n, the n weights, and the
// ends of the edges. Removing items from a dimension corrects all of these
// together (remove.go). [Shape.Shrink] removes ever smaller parts of every
// dimension, and then makes numbers and words small.
//
// A shape is a guess. It only proposes candidates, and the caller's check
// decides, so a wrong guess costs time and never gives a wrong result. The
// package runs no programs.
package shrink
