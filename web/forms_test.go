package web_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/web"
)

func TestAFormTakesEffectOnce(t *testing.T) {
	s := newTestSite(t)
	stored := func(want ...int64) {
		t.Helper()
		if ids, _ := s.listed(""); !slices.Equal(ids, want) {
			t.Fatalf("the history has %v, want %v", ids, want)
		}
	}
	s.post("/submissions", "form_key", "A", "text", clubBoard).is(200)
	// Each sending has a boundary of its own, and this one's body is read in many pieces.
	output := strings.Repeat("1 2 3\n", 20_000)
	var clicks sync.WaitGroup
	for range 4 {
		clicks.Go(func() { s.post("/submissions/1/answer", "answer@a.out", output, "form_key", "B").has("#2") })
	}
	clicks.Wait()
	stored(2, 1)

	s.post("/submissions", "form_key", "A", "text", clubBoard, "tags", "changed").has("#3")
	s.post("/submissions", "form_key", "C", "text", clubBoard).has("#4")
	s.stop()
	s.start()
	s.post("/submissions", "form_key", "A", "text", clubBoard).has("#1")
	stored(4, 3, 2, 1)
}

func TestASecretIsShownOnlyToItsMakerWhileItWorks(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	p := c.cast("admin")
	other := c.signedIn("admin")
	for _, form := range []struct{ path, secret, revoke string }{
		{"/account/tokens", tokenPattern, "/account/credentials/3/revoke"},
		{"/invitations", linkPattern, "/invitations/1/revoke"},
	} {
		p.post(form.path, "form_key", "A", "people", "1", "days", "0").is(400)
		fields := []string{"form_key", "A", "people", "1", "days", "1"}
		address := p.post(form.path, fields...).is(303).Header().Get("Location")
		secret := p.get(address).is(200).with("Cache-Control", "no-store").find(form.secret)
		p.post(form.path, fields...).is(409, "was sent before")
		p.get(address).is(200, secret)
		p.get(strings.Split(address, "?")[0]).is(200).lacks(secret)
		other.cookies["new_secret"] = p.cookies["new_secret"] // the next person in that browser
		other.get(address).is(200).lacks(secret)

		p.post(form.revoke).is(303)
		p.get(address).is(200).lacks(secret)
	}
}

func TestASecondClickOnJoinIsSignedInToo(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	link := c.cast("admin").submit("/invitations", "people", "2", "days", "1").find(linkPattern)
	var p *person
	for range 2 { // the browser never sees the first reply
		p = c.guest()
		p.post(link, "form_key", "A", "name", "ana", "password", clubPassword, "again", clubPassword).is(303)
	}
	p.get(link).is(200, "You already have an account")
	p.join(link, "twin").is(200, "You already have an account")
	c.guest().join(link, "twin").is(303)
}

func TestARefusedFormNamesItsFiles(t *testing.T) {
	s := newTestSite(t)
	s.post("/submissions", "text", clubBoard, "answer@mine.txt", "1", "tags", strings.Repeat("x", 33)).is(400).has("Choose mine.txt again")

	c := newClub(t, web.Options{Open: true, UploadsPerHour: 1})
	c.guest().upload().is(201)
	const part = "--b\r\nContent-Disposition: form-data; "
	form := part + `name="note"` + "\r\n\r\nmine\r\n" + part + `name="files"; filename="a.in"` + "\r\n\r\n1\r\n" +
		part + `name="answer"; filename=""` + "\r\n\r\n\r\n--b--\r\n"
	c.guest().send("POST", "/submissions", "multipart/form-data; boundary=b", strings.NewReader(form)).
		is(429, `value="mine"`, "Choose a.in", `name="files" required`).lacks(`name="answer"`)
}

func TestWhatIsTypedBesideFilesIsUsed(t *testing.T) {
	s := newTestSite(t)
	s.post("/submissions", "files@a.in", clubBoard, "files@a.out", "1", "name", "My try", "submitter", "Ana").has("My try #1", "Wrong answer")
	s.post("/submissions", "sample", "floodit").has("by Ana")
	s.post("/submissions", "mending", "true", "text", "1\n2\n1", "answer_text", "old", "files@b.in", "1\n1\n1\n", "answer@b.out", "0 0 0 0 0 0 0").
		has("b.in #3", "Accepted")
}

func TestMessagesSpeakOfThePage(t *testing.T) {
	s := newTestSite(t)
	s.post("/submissions", "problem", "floodit", "files@a", "\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00").has("<code>archive ").lacks("`")
	s.get("/submissions?since=`a`").has("`a`")
}

func TestAPasswordResetEndsTheThrottle(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	u := c.add("member", false)
	for range 5 {
		c.guest().signIn("member", "a guess").is(401)
	}
	c.guest().signIn("member", clubPassword).is(http.StatusTooManyRequests)
	c.must(c.open().Accounts.ResetPassword(t.Context(), account.Keeper, u.ID, "a new password"))
	c.guest().signIn("member", "a new password").is(303)
}

func TestYourSubmissionsGoByAccount(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	c.guest().send("POST", clubUpload+"&submitter=member&name=earlier.in", "", strings.NewReader(clubBoard)).is(201)
	p := c.cast("member")
	p.send("POST", clubUpload+"&name=own.in", "", strings.NewReader(clubBoard)).is(201)
	p.get(p.get("/account").find(`/submissions\?account_id=\d+`)).is(200, "own.in", "Only what you uploaded").lacks("earlier.in").lacks("(no account)")
	p.get("/submissions/1").is(200, "(no account)")
}
