package web

import (
	"crypto/sha256"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/throttle"
)

// A budget is a kind of work of which each user may ask only so much an hour.
type budget string

const (
	uploads  budget = "uploads"
	searches budget = "searches"
)

// bytesPerUpload makes a large upload count as several.
const bytesPerUpload = 256 << 10

// limited makes a handler draw on a budget.
func (s *server) limited(b budget, next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		v := visitorOf(c)
		if v.mode == loginFree {
			return next(c)
		}
		if wait := s.budgets[b].Take(v.key(), time.Now()); wait > 0 {
			err := tooSoon(c, wait, fmt.Sprintf("you have reached this archive's limit on %s", b))
			if r := c.Request(); r.ContentLength > 0 && !wantsJSON(r) {
				return s.offerAgain(c, keepForm(r), err)
			}
			return err
		}
		s.charge(c, b, int(c.Request().ContentLength/bytesPerUpload))
		return next(c)
	}
}

// charge counts work that a request turned out to hold, against later requests.
func (s *server) charge(c echo.Context, b budget, turns int) {
	if v := visitorOf(c); turns > 0 && v.mode != loginFree {
		s.budgets[b].Charge(v.key(), time.Now(), turns)
	}
}

// key names a visitor for a limit: by their account, or else by their address.
func (v *visitor) key() string {
	if v.actor.ID != 0 {
		return strconv.FormatInt(v.actor.ID, 10)
	}
	return v.source.network()
}

// tooSoon returns the refusal of a request that will do after a wait.
func tooSoon(c echo.Context, wait time.Duration, reason string) error {
	seconds := math.Ceil(wait.Seconds())
	c.Response().Header().Set("Retry-After", strconv.Itoa(int(seconds)))
	return archive.Errorf(archive.Busy, "%s: try again in %s", reason, time.Duration(seconds)*time.Second)
}

// guesses throttles wrong passwords. Right ones are never counted, so a class
// behind one address signs in freely.
type guesses struct {
	// One address earns tries at a name more slowly than the name earns them, so
	// it cannot lock the name's owner out.
	byPair, byName, byNetwork *throttle.Throttle
	// turn lets one guess run at a time, so that guesses sent together are
	// counted as they fail. Passwords are hashed one at a time in any case.
	turn chan struct{}
}

func newGuesses() guesses {
	return guesses{
		byPair: throttle.New(5, 5*time.Minute), byName: throttle.New(30, 15*time.Minute), byNetwork: throttle.New(100, 10*time.Minute),
		turn: make(chan struct{}, 1),
	}
}

// try runs a check of a name's password, unless too many have failed lately.
func (g guesses) try(c echo.Context, name string, check func() error) error {
	name = fmt.Sprintf("%x", sha256.Sum256([]byte(archive.NameKey(name)))) // short, however long the name
	network := visitorOf(c).source.network()
	pair := network + " " + name
	select {
	case g.turn <- struct{}{}:
		defer func() { <-g.turn }()
	case <-c.Request().Context().Done():
		return c.Request().Context().Err()
	}
	now := time.Now()
	if wait := max(g.byPair.Wait(pair, now), g.byName.Wait(name, now), g.byNetwork.Wait(network, now)); wait > 0 {
		return tooSoon(c, wait, "there have been too many wrong passwords")
	}
	err := check()
	if archive.KindOf(err) == archive.Unauthenticated {
		g.byPair.Charge(pair, now, 1)
		g.byName.Charge(name, now, 1)
		g.byNetwork.Charge(network, now, 1)
	}
	return err
}
