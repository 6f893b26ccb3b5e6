package httpx

import (
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/templates"
)

// When a form is refused because its sender is signed out or has reached a limit,
// the reply carries what was typed in hidden fields, so that it can be sent again.
// The server stores none of it.

const (
	maxKeptForm = 1 << 20
	// Percent-encoding twice makes five bytes of one.
	maxSignInBody = 6 * maxKeptForm
)

// keepForm returns what was typed in a request's form, or nil if it cannot be kept.
func keepForm(r *http.Request) *templates.KeptForm {
	if r.ContentLength > maxKeptForm {
		return nil
	}
	_ = r.ParseMultipartForm(maxKeptForm) // it reads a plain form too, and what parses will do
	if len(r.PostForm) == 0 {
		return nil
	}
	return &templates.KeptForm{
		Action: r.URL.RequestURI(), Fields: r.PostForm,
		Multipart: r.MultipartForm != nil, HadFiles: r.MultipartForm != nil && len(r.MultipartForm.File) > 0,
	}
}

// KeptForm returns the form that a sign-in carries, if any.
func KeptForm(c echo.Context) *templates.KeptForm {
	form := c.Request().PostFormValue
	fields, _ := url.ParseQuery(form("kept")) // what parses will do
	if len(fields) == 0 {
		return nil
	}
	return &templates.KeptForm{
		Action: LocalURL(form("kept_action")), Fields: fields,
		Multipart: form("kept_multipart") == "true", HadFiles: form("kept_files") == "true",
	}
}

// OfferAgain shows a kept form with a button that sends it, and the refusal, if
// one still stands.
func OfferAgain(c echo.Context, form *templates.KeptForm, refusal error) error {
	if form == nil {
		return refusal
	}
	status, message := http.StatusOK, ""
	if refusal != nil {
		status, message = Explain(refusal)
	}
	return RenderSecret(c, status, templates.SendAgainPage(*form, message))
}
