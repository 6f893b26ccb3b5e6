// Package templates draws the pages of accounts, submissions, boards and
// searches, inside the layout of package ui. A component draws the values that it
// is given: it reads no database, replays and judges nothing, and makes no
// decision about who may do what.
//
// This package can be imported, so its names are kept for good. A new page goes
// beside its handlers, in web/internal.
package templates

// From the root, so that "go tool templ generate" there writes the same code.
//go:generate go tool templ generate -path ..

import (
	"context"

	"github.com/contestarchive/contest-archive/templates/ui"
)

// A Shell is what every page knows of the request and the server.
type Shell = ui.Shell

// A Link is a text that leads somewhere.
type Link = ui.Link

// WithShell returns the context that pages must be drawn with.
//
// Deprecated: These pages are for the archive's own server, and need its static
// files and routes. Get them from that server, or use its JSON API.
func WithShell(ctx context.Context, shell Shell) context.Context { return ui.WithShell(ctx, shell) }
