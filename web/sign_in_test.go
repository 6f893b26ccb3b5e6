package web_test

import (
	"bytes"
	"html"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/web"
)

const (
	tokenPattern = `archive_[A-Z2-7]{26}`
	linkPattern  = `/join/[A-Z2-7]{26}`
)

func TestSignInAndOut(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	c.add("Zoë Member", false)
	p := c.guest()
	p.get("/").is(200, "Sign in to upload").lacks("<textarea").lacks("Try the sample")
	p.signIn("Zoë Member", "not my password").is(401, "The name or the password is wrong", `value="Zoë Member"`).lacks("not my password")
	p.signIn("nobody", clubPassword).is(401, "The name or the password is wrong")

	p.signIn("  ZOE\u0308  member ", clubPassword).is(303)
	session := p.cookies["archive_session"]
	if !session.HttpOnly || session.SameSite != http.SameSiteLaxMode || session.Secure {
		t.Errorf("cookie: %v", session)
	}
	p.get("/").is(200, "Zoë Member", "<textarea")
	c.guest("Authorization", "Bearer "+session.Value).upload().is(401)

	p.post("/sign-out").is(303)
	p.cookies["archive_session"] = session
	p.upload().is(401)
}

func TestSignInLeadsOnlyWithinTheSite(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{Private: true})
	p := c.cast("member")
	c.guest().get("/submissions?q=a").is(401, `name="next" value="/submissions?q=a"`)
	for next, want := range map[string]string{
		"/submissions?q=a": "/submissions?q=a", "": "/", "//example.org": "/", "https://example.org": "/",
		"/%5Cexample.org": "/", "/%09/example.org": "/", "javascript:1": "/",
	} {
		p.get("/sign-in?next="+next).is(303).with("Location", want)
	}
}

func TestCredentialsExpire(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	script, browser := c.script(c.add("member", false)), c.signedIn("member")
	script.upload().is(201)
	c.ahead.Store(int64(49 * time.Hour))
	script.upload().is(401, "this token expired on")
	browser.upload().is(201)
	c.ahead.Store(int64(account.SessionLife))
	browser.upload().is(401)
	browser.get("/").is(200, "Sign in to upload")
}

func TestTypedTextOutlivesASession(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	c.add("member", false)
	p := c.guest()
	form := "--b\r\nContent-Disposition: form-data; name=\"text\"\r\n\r\n</textarea>\r\n12\r\n--b--\r\n"
	page := p.send("POST", "/submissions", "multipart/form-data; boundary=b", strings.NewReader(form)).is(401, "What you typed is kept")
	kept := html.UnescapeString(strings.TrimPrefix(page.find(`name="kept" value="[^"]*`), `name="kept" value="`))
	fields := []string{"kept", kept, "kept_action", "/submissions", "kept_multipart", "true", "name", "member", "password"}
	p.post("/sign-in", append(fields, "mistyped")...).is(401, kept)
	p.post("/sign-in", append(fields, clubPassword)...).is(200, "&lt;/textarea&gt;\r\n12", `action="/submissions" enctype="multipart/form-data"`)

	c.guest().post("/account/password", "current", "hush-hush").is(401).lacks("hush-hush")
}

func TestWrongPasswordsAreThrottled(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	c.add("member", false)
	c.add("classmate", false)
	statuses := make(chan int, 12)
	var guessers sync.WaitGroup
	for range cap(statuses) {
		guessers.Go(func() { statuses <- c.guest().signIn("member", "a guess").Code })
	}
	guessers.Wait()
	close(statuses)
	counts := map[int]int{}
	for status := range statuses {
		counts[status]++
	}
	if counts[401] != 5 || counts[429] != 7 {
		t.Errorf("12 guesses at once got %v, want five of them tried", counts)
	}
	// Without a trusted proxy, a header does not make a new address.
	if c.guest("X-Forwarded-For", "192.0.2.9").signIn("MEMBER", clubPassword).is(429, "too many").Header().Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
	c.signedIn("classmate")
	elsewhere := c.guest()
	elsewhere.addr = "192.0.2.1:5000"
	elsewhere.signIn("member", clubPassword).is(303)
}

func TestOwnTokensSessionsAndPassword(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	p, other := c.cast("member"), c.cast("other")
	token := p.submit("/account/tokens", "label", "<laptop>", "days", "7").is(200).with("Cache-Control", "no-store").find(tokenPattern)
	p.post("/account/tokens", "label", "typed", "days", "0").is(400, `value="typed"`)
	script := c.guest("Authorization", "bearer "+token)
	revoke := p.get("/account").is(200, "&lt;laptop&gt;").lacks(token).find(`/account/credentials/\d+/revoke`)
	other.post(revoke).is(303)
	script.upload().is(201)

	const next = "another four words"
	phone := c.signedIn("member")
	p.post("/account/password", "current", "wrong", "password", next, "again", next).is(401, "current password is wrong")
	p.post("/account/password", "current", clubPassword, "password", next, "again", "x").is(400, "differ")
	p.post("/account/password", "current", clubPassword, "password", next, "again", next).is(303)
	phone.upload().is(401)
	phone.signIn("member", clubPassword).is(401)
	phone.signIn("member", next).is(303)
	script.upload().is(201)

	p.post(revoke).is(303)
	script.upload().is(401, "revoked")
}

func (p *person) join(link, name string) heard {
	return p.post(link, "name", name, "password", clubPassword, "again", clubPassword)
}

func TestInvitations(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{Private: true})
	coach := c.cast("admin")
	invite := func(fields ...string) string {
		return coach.submit("/invitations", append(fields, "days", "7", "people", "1")...).is(200).find(linkPattern)
	}
	coach.post("/invitations", "role", "admin", "people", "2", "days", "7").is(400, "for one person")

	class, first := invite("people", "2"), c.guest()
	coach.get("/people").is(200, "2 uses left").lacks(class)
	first.get(class).is(200, "invited as a member").with("Referrer-Policy", "strict-origin").lacks(class[6:])
	first.join(class, "ADMIN").is(409, "already an account", `value="ADMIN"`)
	first.join(class, "ad\u200bmin").is(400)
	first.join(class, "first").is(303)
	first.upload().is(201, `"submitter":"first"`)
	first.get("/people").is(403)
	c.guest().join(class, "second").is(303)
	c.guest().join(class, "third").is(404, "used up")

	reset := coach.submit("/people/2", "do", "reset").is(200, "New password for first").find(linkPattern)
	back := c.guest()
	back.join(reset, "ignored").is(303)
	back.upload().is(201, `"submitter":"first"`)
	first.upload().is(401)
	c.guest().get(reset).is(404)

	deputy := c.guest()
	deputy.join(invite("role", "admin"), "deputy").is(303)
	deputy.post("/people/4", "do", "demote").is(400, "your own account")
	theirs := deputy.submit("/invitations", "people", "1", "days", "7").is(200).find(linkPattern)
	coach.post("/people/4", "do", "demote").is(303)
	deputy.get("/people").is(403)
	c.guest().get(theirs).is(404)

	// Whoever stole an account cannot come back by a link that they made with it.
	coach.post("/people/4", "do", "promote").is(303)
	planted := deputy.submit("/invitations", "role", "admin", "people", "1", "days", "7").is(200).find(linkPattern)
	c.must(c.open().Accounts.ResetPassword(t.Context(), account.Keeper, 4, "a new password"))
	c.guest().get(planted).is(404)

	late, revoked := invite(), invite()
	coach.post(coach.get("/people").find(`/invitations/\d+/revoke`)).is(303)
	c.guest().get(revoked).is(404)
	c.guest().get(late).is(200)
	c.ahead.Store(int64(8 * 24 * time.Hour))
	c.guest().join(late, "late").is(404)
}

func TestForwardedHeadersCountOnlyFromATrustedProxy(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}})
	c.add("admin", true)
	for _, test := range []struct{ peer, cookie, site, logged string }{
		{"10.0.0.1:1", "__Host-archive_session", "https://club.example/join/", "id=from-proxy .* from=192.0.2.7"},
		{"198.51.100.1:1", "archive_session", "http://localhost:8080/join/", "id=[0-9a-f]{16} .* from=198.51.100.1"},
	} {
		p := c.guest("X-Forwarded-For", "203.0.113.1, 192.0.2.7", "X-Forwarded-For", "10.0.0.2",
			"X-Forwarded-Proto", "https", "X-Forwarded-Host", "club.example", "X-Request-Id", "from-proxy")
		p.addr = test.peer
		p.signIn("admin", clubPassword).is(303)
		if cookie := p.cookies[test.cookie]; cookie == nil || cookie.Secure != strings.HasPrefix(test.site, "https") {
			t.Errorf("from %s: cookies %v", test.peer, p.cookies)
		}
		p.submit("/invitations", "people", "1", "days", "1").is(200, test.site)
		c.logged(test.logged)
	}
}

func TestSecretsAreNeitherLoggedNorStored(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	p := c.cast("admin")
	token := p.submit("/account/tokens", "days", "1").find(tokenPattern)
	link := p.submit("/invitations", "people", "1", "days", "1").find(linkPattern)
	c.guest("Authorization", "Bearer "+token).get("/api/v1/submissions?token=" + token).is(200)
	c.guest().signIn(clubPassword, "the fields the wrong way round")
	for _, path := range []string{link, link + "/", link + "/x", "/" + link, strings.ToUpper(link)} {
		c.guest().get(path)
		c.guest().send("PUT", path, "", nil)
	}

	kept := c.log.Bytes()
	for _, suffix := range []string{"", "-wal"} {
		file, err := os.ReadFile(c.path + suffix)
		c.must(err)
		kept = append(kept, file...)
	}
	if !bytes.Contains(kept, []byte("$argon2id$")) {
		t.Error("the password's hash is not in the files")
	}
	for _, secret := range []string{clubPassword, token, link[6:], p.cookies["archive_session"].Value} {
		if bytes.Contains(kept, []byte(secret)) {
			t.Errorf("%s is in the log or the database", secret)
		}
	}
}
