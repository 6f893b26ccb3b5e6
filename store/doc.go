// Package store is the root of all the archive's SQL. Each feature has a package
// under it, with its records and one small type that reads and writes them, over
// package sqlite.
//
// A record is the one definition of its row, and any code may name it. Only use
// cases call the queries, which check nothing that a person typed and know
// nothing of who may do what.
package store
