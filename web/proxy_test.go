package web_test

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/web"
)

func TestBehindATLSProxy(t *testing.T) {
	t.Parallel()
	for trusted, secure := range map[string]bool{"127.0.0.1/32": true, "192.0.2.1/32": false} {
		c := newClub(t, web.Options{TrustedProxies: []netip.Prefix{netip.MustParsePrefix(trusted)}})
		c.add("admin", true)
		backend := httptest.NewServer(c.handler)
		t.Cleanup(backend.Close)
		target, err := url.Parse(backend.URL)
		c.must(err)
		proxy := httptest.NewTLSServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.SetXForwarded()
		}})
		t.Cleanup(proxy.Close)
		browser := proxy.Client()
		browser.Jar, _ = cookiejar.New(nil)
		browser.CheckRedirect = func(next *http.Request, _ []*http.Request) error {
			if next.URL.Path == "/people" {
				return nil
			}
			return http.ErrUseLastResponse
		}
		post := func(path string, form url.Values, header, value string) (status int, cookies []*http.Cookie, body string) {
			request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, proxy.URL+path, strings.NewReader(form.Encode()))
			c.must(err)
			request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
			request.Header.Set(header, value)
			response, err := browser.Do(request)
			c.must(err)
			defer response.Body.Close()
			text, err := io.ReadAll(response.Body)
			c.must(err)
			return response.StatusCode, response.Cookies(), string(text)
		}

		_, cookies, _ := post("/sign-in", url.Values{"name": {"admin"}, "password": {clubPassword}}, "Sec-Fetch-Site", "same-origin")
		if len(cookies) != 1 || cookies[0].Secure != secure || strings.HasPrefix(cookies[0].Name, "__Host-") != secure {
			t.Fatalf("trusting %s: the cookies are %v", trusted, cookies)
		}
		// An older browser sends only Origin, which must match the host that the proxy forwards.
		status, _, page := post("/invitations", url.Values{"people": {"1"}, "days": {"1"}}, "Origin", proxy.URL)
		if secure && !strings.Contains(page, proxy.URL+"/join/") || !secure && status != http.StatusForbidden {
			t.Errorf("trusting %s: status %d, %s", trusted, status, page)
		}
		if !secure {
			continue
		}
		_, cookies, _ = post("/sign-out", nil, "Origin", proxy.URL)
		for _, cookie := range cookies {
			if !cookie.Secure {
				t.Errorf("signing out sets %v", cookie)
			}
		}
		if status, _, _ := post("/invitations", nil, "Origin", proxy.URL); status != http.StatusUnauthorized {
			t.Errorf("after signing out, status %d", status)
		}
	}
}
