package web

import (
	"net/url"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/archive"
)

// pathNumber reads a number in the path. Anything else there names nothing.
func pathNumber(c echo.Context, name string) (int64, error) {
	n, err := strconv.ParseInt(c.Param(name), 10, 64)
	if err != nil {
		return 0, echo.ErrNotFound
	}
	return n, nil
}

// queryNumber reads a whole number in the query, if it is there.
func queryNumber(c echo.Context, name string, fallback int) (int, error) {
	text := c.QueryParam(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil {
		return 0, archive.Errorf(archive.Invalid, "%s must be a whole number, not %q", name, text)
	}
	return n, nil
}

// submission returns the submission that the path names, as the judgement that
// the query names left it.
func (s *server) submission(c echo.Context) (archive.Submission, error) {
	id, err := pathNumber(c, "id")
	if err != nil {
		return archive.Submission{}, err
	}
	judgement, err := queryNumber(c, "judgement", 0)
	if err != nil {
		return archive.Submission{}, err
	}
	return s.archive.AsJudged(c.Request().Context(), id, judgement)
}

// readerZone returns the zone that a page shows times in: the one that its
// dates were chosen in, or else the one that the browser reported, or else UTC.
func readerZone(c echo.Context) *time.Location {
	for _, name := range []string{c.QueryParam("tz"), cookie(c, "tz")} {
		if zone, err := archive.Zone(name, nil); err == nil && zone != nil {
			return zone
		}
	}
	return time.UTC
}

// cookie returns a cookie's value, which is stored percent-encoded.
func cookie(c echo.Context, name string) string {
	stored, err := c.Cookie(name)
	if err != nil {
		return ""
	}
	value, _ := url.PathUnescape(stored.Value) // a damaged cookie is no cookie
	return value
}
