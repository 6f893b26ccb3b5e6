// Package migrations holds the archive's schema, as numbered SQL files.
//
// People keep their databases for years, so a released file is never edited:
// a change is a new file with the next number.
package migrations

import "embed"

// Files holds the migrations, in goose's format.
//
//go:embed *.sql
var Files embed.FS
