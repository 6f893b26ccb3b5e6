package httpx

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/paging"
)

// PathNumber reads a number in the path. Anything else there names nothing.
func PathNumber(c echo.Context, name string) (int64, error) {
	n, err := strconv.ParseInt(c.Param(name), 10, 64)
	if err != nil {
		return 0, echo.ErrNotFound
	}
	return n, nil
}

// QueryNumber reads a whole number in the query, if it is there.
func QueryNumber(c echo.Context, name string, fallback int) (int, error) {
	text := c.QueryParam(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil {
		return 0, errs.Errorf(errs.Invalid, "%s must be a whole number, not %q", name, text)
	}
	return n, nil
}

// Paging reads which page of a list the query asks for. A page has the usual
// number of rows unless the query sets a limit, and never more than most.
func Paging(c echo.Context, usual, most int) (paging.Request, error) {
	limit, err := QueryNumber(c, "limit", usual)
	if err == nil && limit < 1 {
		err = errs.Errorf(errs.Invalid, "the limit must be from 1 to %d", most)
	}
	return paging.Request{Cursor: c.QueryParam("cursor"), Limit: min(limit, most)}, err
}

// ReaderZone returns the zone that a page shows times in: the one that its
// dates were chosen in, or else the one that the browser reported, or else UTC.
func ReaderZone(c echo.Context) *time.Location {
	for _, name := range []string{c.QueryParam("tz"), cookie(c, "tz")} {
		if zone, err := typed.Zone(name, nil); err == nil && zone != nil {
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

// FormNumber reads a whole number in a form. Anything else is 0, which the use
// cases refuse with the range that they take.
func FormNumber(c echo.Context, name string) int {
	n, _ := strconv.Atoi(strings.TrimSpace(c.FormValue(name)))
	return n
}

// FormIDs reads the ids in a form's fields of one name. Anything else there names nothing.
func FormIDs(c echo.Context, name string) (ids []int64) {
	fields, _ := c.FormParams() // what parses will do
	for _, text := range fields[name] {
		if id, err := strconv.ParseInt(text, 10, 64); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// SiteURL returns the address at which the visitor reaches the archive.
func SiteURL(c echo.Context) string {
	if visitorOf(c).source.secure {
		return "https://" + c.Request().Host
	}
	return "http://" + c.Request().Host
}

// LocalURL returns an address if it is on this site, and else the first page's.
func LocalURL(address string) string {
	isOdd := func(r rune) bool { return r == '\\' || unicode.IsControl(r) } // browsers mend these into //
	if !strings.HasPrefix(address, "/") || strings.HasPrefix(address, "//") || strings.ContainsFunc(address, isOdd) {
		return "/"
	}
	return address
}

// ReadAll reads a body, or a part of one, whose size may be known. The bytes
// are never nil.
func ReadAll(r io.Reader, size int64) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, max(size, 0)+bytes.MinRead))
	_, err := data.ReadFrom(r)
	return data.Bytes(), err
}

// Unreadable explains a failure to read a body. It returns nil for nil.
func Unreadable(err error) error {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok || err == nil {
		return err
	}
	return errs.Errorf(errs.Invalid, "the upload did not arrive whole, so nothing was stored: %w", err)
}
