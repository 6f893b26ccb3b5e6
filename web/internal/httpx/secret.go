package httpx

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
)

// The archive stores only the hash of a token or of an invitation's link. So the
// browser carries a new one, in a cookie, from the form to the page that shows it.
const (
	secretCookie = "new_secret"
	secretLife   = 10 * time.Minute
)

// RedirectWithSecret sends the browser on to a path whose handler calls [Secret].
func RedirectWithSecret(c echo.Context, path, secret string) error {
	showing := rand.Text()
	c.SetCookie(&http.Cookie{
		Name: secretCookie, Value: secretLabel(c, showing) + secret, Path: path, MaxAge: int(secretLife.Seconds()),
		HttpOnly: true, Secure: visitorOf(c).source.secure, SameSite: http.SameSiteStrictMode,
	})
	return c.Redirect(http.StatusSeeOther, path+"?new="+showing)
}

// Secret returns the secret that this session was sent to this very address with,
// or "". It may have been revoked since, so look it up before showing it.
func Secret(c echo.Context) string {
	if secret, ok := strings.CutPrefix(cookie(c, secretCookie), secretLabel(c, c.QueryParam("new"))); ok {
		return secret
	}
	return ""
}

func secretLabel(c echo.Context, showing string) string {
	return fmt.Sprint(Credential(c).ID, ".", showing, ".")
}
