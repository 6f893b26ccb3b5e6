package web_test

import (
	"maps"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/store/accountdb"
	"github.com/contestarchive/contest-archive/web"
)

// routeKinds says who may call a route, independently of what its area declares.
// The test walks every route that the server has, so a new one is covered without
// a line here: a GET must behave as a read, and any other method as a write. List
// only the exceptions.
var routeKinds = map[string]string{
	"GET /static/:version/*": "public",
	"GET /favicon.ico":       "public",
	"GET /healthz":           "public",
	"GET /sign-in":           "public",
	"GET /join/:secret":      "public",

	// The only writes that are open to anyone.
	"POST /sign-in":      "public",
	"POST /sign-out":     "public",
	"POST /join/:secret": "public",

	// These store nothing, and post only because a drawing is too long for a URL.
	"POST /boards/:id/hints": "read",
	"POST /boards/:id/check": "read",

	"GET /account":                         "own",
	"POST /account/password":               "own",
	"POST /account/tokens":                 "own",
	"POST /account/credentials/:id/revoke": "own",

	"GET /batches/:id":                   "write",
	"POST /submissions/:id/erase":        "admin",
	"POST /boards/:id/games/:game/erase": "admin",
	"POST /runs/:id/erase":               "admin",
	"GET /people":                        "admin",
	"POST /people/:id":                   "admin",
	"POST /roster":                       "admin",
	"POST /roster/links":                 "admin",
	"POST /groups":                       "admin",
	"GET /groups/:id":                    "admin",
	"POST /groups/:id":                   "admin",
	"POST /groups/:id/erase":             "admin",
	"POST /invitations":                  "admin",
	"POST /invitations/:id/revoke":       "admin",

	"GET /assignments":                   "write",
	"GET /assignments/:id":               "write",
	"GET /assignments/:id/standings":     "write",
	"GET /api/v1/assignments":            "write",
	"GET /grades":                        "write",
	"GET /api/v1/grades":                 "admin-api",
	"GET /assignments/:id/copy":          "admin",
	"GET /assignments/new":               "admin",
	"GET /assignments/:id/edit":          "admin",
	"POST /assignments":                  "admin",
	"POST /assignments/:id":              "admin",
	"POST /assignments/:id/extensions":   "admin",
	"POST /assignments/:id/rejudge":      "admin",
	"POST /assignments/:id/erase":        "admin",
	"GET /api/v1/assignments/:id/grades": "admin-api",

	"GET /contests/import":                 "admin",
	"POST /contests/import":                "admin",
	"GET /contests/:id/reveal":             "admin",
	"POST /contests/:id/unfreeze":          "admin",
	"POST /contests/:id/erase":             "admin",
	"GET /contests/:id/messages/:message":  "admin",
	"POST /contests/:id/messages/:message": "admin",
	"GET /contests/:id/sittings":           "admin",
	"POST /contests/:id/sittings":          "admin",
	"POST /api/v1/contests":                "admin-api",

	"GET /comments":                            "write",
	"POST /rejudges":                           "admin",
	"GET /rejudges/:id":                        "admin",
	"GET /packages":                            "admin",
	"POST /packages":                           "admin",
	"GET /problems/:slug/editorial":            "admin",
	"POST /problems/:slug/editorial":           "admin",
	"GET /problems/:slug/remove":               "admin",
	"POST /problems/:slug/remove":              "admin",
	"POST /problems/:slug/open-tests":          "admin",
	"POST /api/v1/problems/:slug/open-tests":   "admin-api",
	"DELETE /api/v1/problems/:slug/open-tests": "admin-api",
	"DELETE /api/v1/problems/:slug":            "admin-api",
	"POST /problems/:slug/hidden":              "admin",

	"POST /attempts/:id/rejudge": "admin",
	"POST /attempts/:id/erase":   "admin",

	// An attempt or a hunt is someone's own, so reading one needs an account as writing does.
	"GET /stress/:id":                 "write",
	"GET /stress/:id/result":          "write",
	"GET /api/v1/hunts/:id":           "write",
	"GET /attempts":                   "write",
	"GET /attempts/:id":               "write",
	"GET /attempts/:id/result":        "write",
	"GET /api/v1/attempts":            "write",
	"GET /api/v1/attempts/export":     "write",
	"GET /api/v1/attempts/:id":        "write",
	"GET /api/v1/attempts/:id/source": "write",

	// An admin's token may call these too.
	"POST /api/v1/problems":                "admin-api",
	"POST /api/v1/problems/:slug/hidden":   "admin-api",
	"DELETE /api/v1/problems/:slug/hidden": "admin-api",
}

func routeKind(r *echo.Route) string {
	name := strings.Replace(r.Method, "HEAD", "GET", 1) + " " + r.Path
	if kind, ok := routeKinds[name]; ok {
		return kind
	} else if strings.HasPrefix(name, "GET ") {
		return "read"
	}
	return "write"
}

func TestEveryRouteAsEveryRole(t *testing.T) {
	t.Parallel()
	const (
		nothing  = ""
		public   = "public"
		reads    = "public read"
		writes   = "public read write"
		ownPages = "public read write own"
		keeps    = "public read write admin admin-api"
		all      = "public read write own admin admin-api"
	)
	proxy := []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
	type roles = map[string]string // what each may call
	withAccounts := func(guest string) roles {
		return roles{
			"guest": guest, "foreign page": guest, "disabled member": guest, "revoked token": public,
			"member": ownPages, "member's token": writes, "admin": all, "admin's token": writes + " admin-api",
		}
	}
	for mode, test := range map[string]struct {
		options web.Options
		roles   roles
	}{
		"login-free":             {web.Options{}, roles{"guest": keeps, "foreign page": nothing}},
		"open":                   {web.Options{Exposed: true, Open: true}, roles{"guest": writes, "foreign page": writes}},
		"exposed with no one":    {web.Options{Exposed: true}, roles{"guest": reads}},
		"proxied with no one":    {web.Options{TrustedProxies: proxy}, roles{"guest": reads}},
		"private with no one":    {web.Options{Exposed: true, Private: true}, roles{"guest": public}},
		"everyone disabled":      {web.Options{Exposed: true, Open: true}, roles{"guest": reads, "disabled member": reads}},
		"accounts on loopback":   {web.Options{}, withAccounts(reads)},
		"accounts on a network":  {web.Options{Exposed: true}, withAccounts(reads)},
		"accounts, despite open": {web.Options{Exposed: true, Open: true}, withAccounts(reads)},
		"private":                {web.Options{Exposed: true, Private: true}, withAccounts(public)},
	} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			c, people := newClub(t, test.options), map[string]*person{}
			for role := range test.roles {
				people[role] = c.cast(role)
			}
			for role, p := range people {
				p.walk(role, strings.Fields(test.roles[role]))
			}
		})
	}
}

// cast returns someone in a role.
func (c *club) cast(role string) *person {
	ctx, accounts := c.t.Context(), c.archive.Accounts
	switch role {
	case "guest":
		return c.guest()
	case "foreign page":
		p := c.guest()
		p.host = "rebound.example"
		return p
	}
	u := c.add(role, strings.HasPrefix(role, "admin"))
	if !strings.HasSuffix(role, "token") {
		p := c.signedIn(role)
		c.must(accounts.SetDisabled(ctx, account.Keeper, u.ID, role == "disabled member"))
		return p
	}
	p := c.script(u)
	if role == "revoked token" {
		tokens, err := accounts.Credentials(ctx, account.ActorOf(u), accountdb.Token)
		c.must(err)
		c.must(accounts.Revoke(ctx, account.ActorOf(u), tokens[0].ID))
	}
	return p
}

// walk calls every route that Echo has, with no body and with ids that name
// nothing, so only a route's guard can answer 401 or 403.
func (p *person) walk(role string, allowed []string) {
	routes, parameter := p.handler.(*echo.Echo).Routes(), regexp.MustCompile(`:\w+|\*`)
	// Signing out comes last.
	last := slices.IndexFunc(routes, func(r *echo.Route) bool { return r.Path == "/sign-out" })
	routes[last], routes[len(routes)-1] = routes[len(routes)-1], routes[last]
	unseen := maps.Clone(routeKinds)
	for _, r := range routes {
		delete(unseen, r.Method+" "+r.Path)
		status := p.send(r.Method, parameter.ReplaceAllString(r.Path, "999"), "", nil).Code
		refused := status == http.StatusUnauthorized || status == http.StatusForbidden
		if want := !slices.Contains(allowed, routeKind(r)); refused != want || status >= http.StatusInternalServerError {
			p.t.Errorf("%s %s (%s) as %s: status %d; want it refused: %t", r.Method, r.Path, routeKind(r), role, status, want)
		}
	}
	if len(unseen) > 0 {
		p.t.Errorf("these routes are gone: %v", unseen)
	}
}

func TestLoginFreeAnswersOnlyItsOwnMachine(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	for host, status := range map[string]int{
		"localhost": 200, "LOCALHOST.:80": 200, "app.localhost:1": 200, "127.0.0.1:8080": 200, "127.8.0.1": 200, "[::1]:8080": 200, "[::1]": 200,
		"": 403, "example.org": 403, "localhost.example.org": 403, "127.0.0.1.example.org:8080": 403, "notlocalhost": 403, "0.0.0.0:8080": 403,
	} {
		p := c.guest()
		if p.host = host; p.get("/").Code != status {
			t.Errorf("host %q: want status %d", host, status)
		}
	}
	c.guest("X-Forwarded-For", "192.0.2.1").get("/api/v1/submissions").is(403, "through a proxy")
	c.guest("Authorization", "Bearer meant-for-another-archive").upload().is(201)
}

func TestChangesFromAnotherProcessTakeEffect(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	shutOut := func(p *person) {
		t.Helper()
		for deadline := time.Now().Add(time.Minute); p.upload().Code != 401; time.Sleep(50 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("uploads still get in")
			}
		}
	}
	c.guest().upload().is(201)
	other := c.open().Accounts
	u, err := other.Add(t.Context(), account.Keeper, "member", clubPassword, false)
	c.must(err)
	shutOut(c.guest())

	script := c.script(u)
	script.upload().is(201)
	c.must(other.SetDisabled(t.Context(), account.Keeper, u.ID, true))
	shutOut(script)
	c.guest().upload().is(401).with("WWW-Authenticate", "Bearer")
}

func TestMembersLabelTheirOwnAndAdminsAny(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	owner, other, coach := c.cast("owner"), c.cast("other"), c.cast("admin")
	owner.send("POST", clubUpload+"&submitter=other", "", strings.NewReader(clubBoard)).is(201, `"submitter":"owner"`)
	for p, status := range map[*person]int{owner: 303, other: 403, coach: 303} {
		p.post("/submissions/1/tags", "tags", "ties").is(status)
		p.post("/submissions/hide", "id", "1").is(status)
	}
	owner.post("/submissions/1/erase").is(403)
	coach.post("/submissions/1/erase").is(303)
	owner.get("/submissions/1").is(404)
}

func TestStrangersLabelButDoNotErase(t *testing.T) {
	t.Parallel()
	p := newClub(t, web.Options{Exposed: true, Open: true}).guest()
	p.upload().is(201)
	p.post("/submissions/1/tags", "tags", "ties").is(303)
	p.get("/submissions/1").is(200, "Hide from the history").lacks("Erase")
	p.post("/submissions/1/erase").is(403)
}

func TestAnotherSiteCannotUseASession(t *testing.T) {
	t.Parallel()
	p := newClub(t, web.Options{}).cast("member")
	p.header.Set("Sec-Fetch-Site", "same-site")
	p.upload().is(403, "another site")
	p.signIn("member", clubPassword).is(403)
}
