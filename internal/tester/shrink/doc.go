// Package shrink makes a failing input small.
//
// A [Driver] tries candidates in parallel, for any kind of problem. [Shrink] gives it
// the candidates for a problem that is known only by its rules.
//
// Cutting lines out of a contest input rarely leaves a legal one: the count at the top
// is then wrong, or an edge names a vertex that is gone. But read with its rules, an
// input has dimensions. A dimension is a count, with everything that it counts and every
// index into it: n, the n weights, and the ends of the edges. Removing items from a
// dimension corrects all of these together (remove.go). Shrink removes ever smaller
// parts of every dimension, and then makes numbers and words small.
//
// The rules only propose candidates, and the caller's check decides, so wrong rules cost
// time and never give a wrong result. The package runs no programs.
package shrink
