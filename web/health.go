package web

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"
)

var errUnhealthy = errors.New("the database cannot be read")

func (s *server) health(c echo.Context) error {
	if err := s.archive.Ping(c.Request().Context()); err != nil {
		return fmt.Errorf("%w: %w", errUnhealthy, err)
	}
	c.Response().Header().Set("Cache-Control", "no-store")
	return c.String(http.StatusOK, "ok\n")
}
