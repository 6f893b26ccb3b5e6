// Package accounts serves signing in and out, invitations, a user's own page and
// the admins' list of people, with its rosters and groups.
package accounts

import (
	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

type handler struct {
	accounts  *account.Accounts
	passwords passwordThrottle
}

// Routes returns the area's routes.
func Routes(accounts *account.Accounts) []httpx.Route {
	h := &handler{accounts: accounts, passwords: newPasswordThrottle(accounts)}
	return []httpx.Route{
		httpx.Get("/sign-in", httpx.Anyone, h.signInPage),
		httpx.Post("/sign-in", httpx.Anyone, h.signInForm),
		httpx.Post("/sign-out", httpx.Anyone, h.signOutForm),
		httpx.Get("/join/:secret", httpx.Anyone, h.onlyNewcomers(h.joinPage)),
		httpx.Post("/join/:secret", httpx.Anyone, h.onlyNewcomers(h.joinForm)),
		httpx.Get("/account", httpx.Member, h.accountPage),
		httpx.Post("/account/password", httpx.Member, h.passwordForm),
		httpx.Post("/account/tokens", httpx.Member, h.tokenForm),
		httpx.Post("/account/credentials/:id/revoke", httpx.Member, httpx.WithID(h.revokeForm)),
		httpx.Get("/people", httpx.Admin, h.peoplePage),
		httpx.Post("/people/:id", httpx.Admin, httpx.WithID(h.personForm)),
		httpx.Post("/roster", httpx.Admin, h.rosterForm),
		httpx.Post("/roster/links", httpx.Admin, h.linksForm),
		httpx.Post("/groups", httpx.Admin, h.newGroupForm),
		httpx.Get("/groups/:id", httpx.Admin, h.groupPage),
		httpx.Post("/groups/:id", httpx.Admin, httpx.WithID(h.groupForm)),
		httpx.Post("/groups/:id/erase", httpx.Admin, httpx.WithID(h.eraseGroupForm)),
		httpx.Post("/invitations", httpx.Admin, h.inviteForm),
		httpx.Post("/invitations/:id/revoke", httpx.Admin, httpx.WithID(h.revokeInvitationForm)),
	}
}
