// Package ui holds what every page shares: the layout, small components such as
// badges and alerts, and the wording of numbers and messages. A page starts with
//
//	@ui.Layout(ui.Page{Title: "Attempts"}) { ... }
package ui

import (
	"context"
	"maps"
	"net/url"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/contestarchive/contest-archive/store/accountdb"
)

// A Shell is what every page knows of the request and the server.
type Shell struct {
	Static string // the folder of the static files, ending in a slash
	Nav    []Link
	Path   string
	Zone   *time.Location
	Actor  accountdb.User // with no ID where there are no accounts

	Unread      int // the attempts with a comment that the actor has not seen
	Banners     []Banner
	HasAccounts bool
	Return      string // where signing in from this page leads
	Stamp       string // changes when Back must no longer show earlier pages
}

func (s Shell) signedOut() bool { return s.HasAccounts && s.Actor.ID == 0 }

// A Link is a text that leads somewhere.
type Link struct {
	Text, URL string
}

// A Banner is a line under the header of every page but those that it leads to.
type Banner struct {
	Link Link
	Text string
}

type shellKey struct{}

// WithShell returns the context that pages must be drawn with.
func WithShell(ctx context.Context, shell Shell) context.Context {
	return context.WithValue(ctx, shellKey{}, shell)
}

// ShellOf returns the shell of the page that is being drawn.
func ShellOf(ctx context.Context) Shell { return ctx.Value(shellKey{}).(Shell) }

// Static returns the address of a static file.
func Static(ctx context.Context, name string) string { return ShellOf(ctx).Static + name }

func (s Shell) within(link Link) bool {
	return s.Path == link.URL || strings.HasPrefix(s.Path, link.URL+"/")
}

// A Page says what goes in a page's head.
type Page struct {
	Title           string
	Styles, Scripts []string // static files, besides those of every page
}

// Titled returns the page with a title.
func (p Page) Titled(title string) Page {
	p.Title = title
	return p
}

// MayWrite reports whether to draw the controls that change the archive.
func MayWrite(ctx context.Context) bool { return !ShellOf(ctx).signedOut() }

// SignInURL returns the address of a sign-in that leads back to this page.
func SignInURL(ctx context.Context) string {
	return WithQuery("/sign-in", nil, "next", ShellOf(ctx).Return)
}

// WithQuery adds a query to a path, with more names and values given in turn.
// An empty value adds nothing.
func WithQuery(path string, query url.Values, pairs ...string) string {
	all := url.Values{}
	maps.Copy(all, query)
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			all.Set(pairs[i], pairs[i+1])
		}
	}
	if len(all) == 0 {
		return path
	}
	return path + "?" + all.Encode()
}

// A Component is a page or a part of one, for code outside the templates to pass on.
type Component interface{ templ.Component }

// Join returns a component that draws some others in turn.
func Join(parts ...Component) Component {
	all := make([]templ.Component, len(parts))
	for i, part := range parts {
		all[i] = part
	}
	return templ.Join(all...)
}
