package web

import (
	_ "embed" // for the document
	"net/http"

	"github.com/labstack/echo/v4"
)

//go:embed openapi.yaml
var openAPIDocument []byte

func apiDocument(c echo.Context) error {
	return send(c, http.StatusOK, "application/yaml", openAPIDocument)
}
