package httpx

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
)

// A Rate names a kind of work of which each user may ask only so much an hour.
type Rate string

// The rates. Each needs an entry in [Config.PerHour].
const (
	Uploads  Rate = "uploads"
	Searches Rate = "searches"
	Attempts Rate = "attempts"
)

// bytesPerUpload makes a large upload count as several.
const bytesPerUpload = 256 << 10

// Limited counts each call of a handler against a rate limit.
func Limited(rate Rate, next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		v := visitorOf(c)
		if v.mode == loginFree {
			return next(c)
		}
		if wait := v.server.rates[rate].Take(v.key(), time.Now()); wait > 0 {
			err := TooSoon(c, wait, fmt.Sprintf("you have reached this archive's limit on %s", rate))
			if r := c.Request(); r.ContentLength > 0 && !WantsJSON(r) {
				return OfferAgain(c, keepForm(r), err)
			}
			return err
		}
		Charge(c, rate, int(c.Request().ContentLength/bytesPerUpload))
		return next(c)
	}
}

// Charge counts a request as so many more, once its size is known. The request
// goes on, and later ones wait longer.
func Charge(c echo.Context, rate Rate, requests int) {
	if v := visitorOf(c); requests > 0 && v.mode != loginFree {
		v.server.rates[rate].Charge(v.key(), time.Now(), requests)
	}
}

// key names a visitor for a limit: by their account, or else by their address.
func (v *visitor) key() string {
	if v.actor.ID != 0 {
		return strconv.FormatInt(v.actor.ID, 10)
	}
	return v.source.network()
}

// TooSoon refuses a request, and tells the client how long to wait.
func TooSoon(c echo.Context, wait time.Duration, reason string) error {
	seconds := math.Ceil(wait.Seconds())
	c.Response().Header().Set("Retry-After", strconv.Itoa(int(seconds)))
	return errs.Errorf(errs.Busy, "%s: try again in %s", reason, time.Duration(seconds)*time.Second)
}
