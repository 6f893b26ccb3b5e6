package httpx

import (
	"crypto/rand"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
)

// pagesCookie holds a random stamp. Each page carries the stamp that it was drawn
// under, and its script loads it afresh if Back shows it under another.
const pagesCookie = "pages"

// ForgetPages keeps Back from showing the pages that this browser has seen so far.
// Call it when they may show what is now gone, or no longer the visitor's to see.
func ForgetPages(c echo.Context) {
	c.SetCookie(&http.Cookie{Name: pagesCookie, Value: rand.Text(), Path: "/", Secure: visitorOf(c).source.secure, SameSite: http.SameSiteLaxMode})
}

// keepOutOfCaches marks each reply of a private archive, whatever its handler says,
// so that nothing stays on a shared computer. Only the static files may be kept.
func (s *server) keepOutOfCaches(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if response := c.Response(); s.Private && !strings.HasPrefix(c.Path(), "/static/") {
			response.Before(func() { response.Header().Set("Cache-Control", "no-store") })
		}
		return next(c)
	}
}
