package web

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

func (s *server) health(c echo.Context) error {
	if err := s.archive.Ping(c.Request().Context()); err != nil {
		return err
	}
	return c.String(http.StatusOK, "ok\n")
}
