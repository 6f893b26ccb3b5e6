// Package batchdb stores what became of an upload of several files.
package batchdb

// Skipped is a file of a batch that was not stored.
type Skipped struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}
