package problems

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/files/tempfile"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// The bounds on one upload, which may be a whole contest.
const (
	maxUpload     = 2 << 30
	maxUploadTime = 2 * time.Hour // to arrive and be added
	maxParts      = 60_000
	maxZips       = 500
	maxField      = 1 << 10
)

// An upload is a request's packages, as zips in temporary files.
type upload struct {
	fields url.Values // the query's, and the form's other than files
	zips   []File
	// folder gathers the files of a chosen folder, which a browser sends one by one.
	folder *zip.Writer
}

// A File is a file that was sent, or a chosen folder as a zip.
type File struct {
	Name     string
	Contents *tempfile.File
}

// Receive calls use with the files of a request that holds packages, and with the options
// in its fields. It returns the fields even with an error, so that a page can show them again.
func Receive(c echo.Context, memory *budget.Budget, use func(context.Context, []File, catalog.AddOptions) error) (url.Values, error) {
	u, err := receive(c)
	defer u.discard()
	if err != nil {
		return u.fields, err
	}
	options := catalog.AddOptions{Prefix: u.fields.Get("prefix")}
	if options.TimeLimit, err = catalog.ParseTimeLimit(u.fields.Get("time_limit")); err != nil {
		return u.fields, err
	}
	if options.Hidden, err = strconv.ParseBool(cmp.Or(u.fields.Get("hidden"), "false")); err != nil {
		return u.fields, errs.Errorf(errs.Invalid, "hidden must be true or false")
	}
	ctx, release, err := memory.AcquireLong(c.Request().Context(), addingMemory)
	if err != nil {
		return u.fields, err
	}
	defer release()
	return u.fields, use(ctx, u.zips, options)
}

// receive writes a form's files, or else the whole body, to the disk. The caller
// must discard the upload, even after an error.
func receive(c echo.Context) (*upload, error) {
	r := c.Request()
	u := &upload{fields: r.URL.Query()}
	tooLarge := errs.Errorf(errs.TooLarge, "the upload is past the limit of %s; add the contest in parts", ui.FileSize(maxUpload))
	if r.ContentLength > maxUpload {
		return u, tooLarge
	}
	// Where these cannot be set, the server's own shorter deadlines hold.
	control, deadline := http.NewResponseController(c.Response()), time.Now().Add(maxUploadTime)
	_, _ = control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline)

	var err error
	body := http.MaxBytesReader(c.Response().Writer, r.Body, maxUpload)
	if mediaType, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType == "multipart/form-data" {
		err = u.readForm(multipart.NewReader(body, params["boundary"]))
	} else if name := u.fields.Get("name"); name != "" {
		err = u.addZip(name, body)
	} else {
		err = errs.Errorf(errs.Invalid, "send a form, or give the zip's name as in ?name=hello.zip, since a slug may come from it")
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return u, tooLarge
	} else if _, ok := errors.AsType[*fs.PathError](err); ok {
		return u, errs.Errorf(errs.Full, "holding an upload: %w", err)
	} else if errs.KindOf(err) == errs.Internal {
		return u, httpx.Unreadable(err)
	}
	return u, err
}

func (u *upload) readForm(form *multipart.Reader) error {
	for range maxParts {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped one is a form that was cut short
			if u.folder != nil {
				return u.folder.Close()
			}
			return nil
		}
		if err == nil {
			err = u.readPart(part)
		}
		if err != nil {
			return err
		}
	}
	return errs.Errorf(errs.TooLarge, "the upload is past the limit of %s files; add the contest in parts", ui.Number(maxParts))
}

func (u *upload) readPart(part *multipart.Part) error {
	// Part.FileName would drop the folders.
	_, params, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
	name, isFile := params["filename"]
	switch {
	case !isFile:
		text, err := io.ReadAll(io.LimitReader(part, maxField))
		u.fields.Set(params["name"], string(text))
		return err
	case name == "": // a file box that was left empty
		return nil
	case params["name"] == "folder":
		return u.addToFolder(name, part)
	}
	return u.addZip(name, part)
}

// addToFolder adds a file to the zip that stands for the chosen folder. Its
// name is only ever a name in that zip, never a path on the disk.
func (u *upload) addToFolder(name string, contents io.Reader) error {
	folder, inside, _ := strings.Cut(name, "/")
	if inside == "" || strings.Contains("/"+inside, "/.git/") {
		return nil
	}
	if u.folder == nil {
		file, err := u.newZip(folder + ".zip")
		if err != nil {
			return err
		}
		u.folder = zip.NewWriter(file)
	}
	w, err := u.folder.CreateHeader(&zip.FileHeader{Name: inside})
	if err == nil {
		_, err = io.Copy(w, contents)
	}
	return err
}

func (u *upload) addZip(name string, contents io.Reader) error {
	file, err := u.newZip(name)
	if err == nil {
		_, err = io.Copy(file, contents)
	}
	return err
}

func (u *upload) newZip(name string) (*tempfile.File, error) {
	if len(u.zips) == maxZips {
		return nil, errs.Errorf(errs.TooLarge, "the upload is past the limit of %d zips", maxZips)
	}
	file, err := tempfile.New()
	if err == nil {
		u.zips = append(u.zips, File{path.Base(name), file})
	}
	return file, err
}

func (u *upload) discard() {
	for _, zip := range u.zips {
		zip.Contents.Close()
	}
}
