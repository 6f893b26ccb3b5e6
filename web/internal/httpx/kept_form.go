package httpx

import (
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/templates/accountview"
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
func keepForm(r *http.Request) *accountview.KeptForm {
	if r.ContentLength > maxKeptForm {
		return nil
	}
	form := &accountview.KeptForm{Action: r.URL.RequestURI(), Fields: url.Values{}, Files: url.Values{}}
	if parts, err := r.MultipartReader(); err == nil {
		keepParts(form, parts)
	} else {
		_ = r.ParseForm() // what parses will do
		form.Fields = r.PostForm
	}
	if len(form.Fields) == 0 || form.Fields.Has("password") { // a password is never sent back
		return nil
	}
	return form
}

// keepParts keeps a multipart form's texts, and the names of its files. Go's own
// parser would take a file box that was left empty for an empty text.
func keepParts(form *accountview.KeptForm, parts *multipart.Reader) {
	form.Multipart = true
	for {
		part, err := parts.NextPart()
		if err != nil {
			return
		}
		_, params, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		if name, isFile := params["filename"]; name != "" {
			form.Files.Add(part.FormName(), name)
		} else if text, err := io.ReadAll(part); err == nil && !isFile {
			form.Fields.Add(part.FormName(), string(text))
		}
	}
}

// KeptForm returns the form that a sign-in carries, if any.
func KeptForm(c echo.Context) *accountview.KeptForm {
	form := c.Request().PostFormValue
	fields, _ := url.ParseQuery(form("kept")) // what parses will do
	files, _ := url.ParseQuery(form("kept_files"))
	if len(fields) == 0 {
		return nil
	}
	return &accountview.KeptForm{
		Action: LocalURL(form("kept_action")), Fields: fields,
		Multipart: form("kept_multipart") == "true", Files: files,
	}
}

// OfferAgain shows a kept form with a button that sends it, and the refusal, if
// one still stands.
func OfferAgain(c echo.Context, form *accountview.KeptForm, refusal error) error {
	if form == nil {
		return refusal
	}
	status, message := http.StatusOK, ""
	if refusal != nil {
		status, message = Explain(refusal)
	}
	return RenderSecret(c, status, accountview.SendAgainPage(*form, message))
}
