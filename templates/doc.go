// Package templates is the root of all the archive's markup. Each area of the site
// has a package under it, over the layout and the parts in package ui.
//
// A component draws the values that it is given: it reads no database, replays and
// judges nothing, and makes no decision about who may do what.
package templates

// From the root, so that "go tool templ generate" there writes the same code.
//go:generate go tool templ generate -path ..
