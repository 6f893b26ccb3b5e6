// Package templates draws the archive's pages. A component draws the values that
// it is given: it reads no database and makes no decision about who may do what.
package templates

// From the root, so that "go tool templ generate" there writes the same code.
//go:generate go tool templ generate -path ..

import (
	"context"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/archive"
)

// A Shell is what every page knows of the request and the server.
type Shell struct {
	Static string // the folder of the static files, ending in a slash
	Nav    []Link
	Path   string
	Zone   *time.Location
	Actor  archive.Actor

	HasAccounts bool
	Return      string // where signing in from this page leads
}

func (s Shell) signedOut() bool { return s.HasAccounts && s.Actor.ID == 0 }

// A Link is a text that leads somewhere.
type Link struct {
	Text, URL string
}

type shellKey struct{}

// WithShell returns the context that pages must be drawn with.
func WithShell(ctx context.Context, shell Shell) context.Context {
	return context.WithValue(ctx, shellKey{}, shell)
}

func shellOf(ctx context.Context) Shell { return ctx.Value(shellKey{}).(Shell) }

// static returns the address of a static file.
func static(ctx context.Context, name string) string { return shellOf(ctx).Static + name }

func (s Shell) within(link Link) bool {
	return s.Path == link.URL || strings.HasPrefix(s.Path, link.URL+"/")
}

// A page says what goes in a page's head.
type page struct {
	title           string
	styles, scripts []string // static files, besides those of every page
}
